import CLZMA

/// Raw LZMA2, by liblzma.
package enum LZMA2 {
    private static let filterID: lzma_vli = 0x21
    private static let endOfFilters = lzma_vli.max

    /// Nil unless the result is shorter than `limit`.
    package static func compress(_ input: Pieces, below limit: Int, quickly: Bool) -> Pieces? {
        var (stream, output) = (lzma_stream(), Pieces())
        defer { lzma_end(&stream) }
        guard
            withFilters(preset: quickly ? 3 : 6, length: input.length, { lzma_raw_encoder(&stream, $0) })
                == LZMA_OK
        else { return nil }
        func feed(_ piece: [UInt8], _ action: lzma_action) -> lzma_ret {
            pump(piece[...], through: &stream, action, most: limit - 1) { output.append(Array($0)) }
        }
        let isWhole =
            input.allSatisfy { $0.isEmpty || feed($0, LZMA_RUN) == LZMA_OK }
            && feed([], LZMA_FINISH) == LZMA_STREAM_END
        return isWhole ? output : nil
    }

    /// Whether `input` is one whole stream of exactly `length` bytes, which are handed over piece by piece.
    static func decompress(_ input: ArraySlice<UInt8>, length: Int, output: (ArraySlice<UInt8>) -> Void)
        -> Bool
    {
        var stream = lzma_stream()
        defer { lzma_end(&stream) }
        return withFilters(preset: 0, length: length) { lzma_raw_decoder(&stream, $0) } == LZMA_OK
            && pump(input, through: &stream, LZMA_FINISH, most: length, to: output) == LZMA_STREAM_END
            && stream.avail_in == 0 && stream.total_out == length
    }

    package static func decompress(_ input: ArraySlice<UInt8>, length: Int) -> [UInt8]? {
        collect(length) { decompress(input, length: length, output: $0) }
    }

    /// Runs until the input is used up or, to finish, until the stream ends. It is an error to give over `most` bytes.
    private static func pump(
        _ input: ArraySlice<UInt8>, through stream: inout lzma_stream, _ action: lzma_action, most: Int,
        to output: (ArraySlice<UInt8>) -> Void
    ) -> lzma_ret {
        var piece = [UInt8](repeating: 0, count: 1 << 16)
        var status = LZMA_OK
        return input.withUnsafeBufferPointer { input in
            (stream.next_in, stream.avail_in) = (input.baseAddress, input.count)
            while status == LZMA_OK, stream.avail_in > 0 || action == LZMA_FINISH {
                piece.withUnsafeMutableBufferPointer {
                    (stream.next_out, stream.avail_out) = ($0.baseAddress, $0.count)
                    status = lzma_code(&stream, action)
                }
                guard stream.total_out <= most else { return LZMA_BUF_ERROR }
                output(piece.dropLast(stream.avail_out))
            }
            return status
        }
    }

    /// The dictionary's size is not stored: both sides work it out from the original `length`.
    private static func withFilters(
        preset: UInt32, length: Int, _ body: (UnsafePointer<lzma_filter>) -> lzma_ret
    ) -> lzma_ret {
        var options = lzma_options_lzma()
        guard lzma_lzma_preset(&options, preset) == 0 else { return LZMA_OPTIONS_ERROR }
        options.dict_size = UInt32(min(max(length, 4 << 10), 16 << 20))
        return withUnsafeMutablePointer(to: &options) {
            body([lzma_filter(id: filterID, options: $0), lzma_filter(id: endOfFilters, options: nil)])
        }
    }
}
