/// Input: a part of the app's own page, as raw LZMA2. It is packed so because browsers' gzip would make the page too large.
@_expose(wasm, "unpack") @_cdecl("unpack")
func unpack(length: Int) {
    Call.answer { () throws(ColdpressError) in
        guard let bytes = LZMA2.decompress(Call.bytes(0)[...], length: length) else {
            throw ColdpressError(.damaged, "This copy of the app is damaged.", hint: "Use another copy.")
        }
        Call.output(bytes)
        return .null
    }
}
