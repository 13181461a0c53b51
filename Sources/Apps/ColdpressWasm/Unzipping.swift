// A ZIP of pictures, of which one entry at a time is in memory.

nonisolated(unsafe) private var reader: ZIPReader?

/// Input: the name of the host's file.
@_expose(wasm, "openZIP") @_cdecl("openZIP")
func openZIP(size: Double, mostMemberBytes: Int) {
    Call.answer { () throws(ColdpressError) in
        reader = try ZIPReader(
            name: Call.text(0).printable, size: Int64(size), mostMemberBytes: mostMemberBytes
        ) {
            host_read_file(Double($0), $1.baseAddress, $1.count)
        }
        return .null
    }
}

/// Answers with the next file's name, or null at the end. Its content is the part, unless there is a failure.
@_expose(wasm, "nextInZIP") @_cdecl("nextInZIP")
func nextInZIP() {
    Call.answer {
        guard let member = reader?.next() else { return .null }
        var failure: ColdpressError?
        switch member.content {
        case .success(let content): Call.output(content)
        case .failure(let error): failure = error
        }
        return .object(["name": member.name.json, "failure": failure.json])
    }
}
