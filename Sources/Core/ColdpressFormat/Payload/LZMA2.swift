import CLZMA

/// Raw LZMA2, by liblzma.
package enum LZMA2 {
    private static let filterID: lzma_vli = 0x21
    private static let endOfFilters = lzma_vli.max

    /// Compresses `parts` as one input. Nil unless the result is shorter than `limit`.
    static func compress(_ parts: [[UInt8]], below limit: Int, quickly: Bool) -> [UInt8]? {
        var stream = lzma_stream()
        defer { lzma_end(&stream) }
        var status = withFilters(preset: quickly ? 3 : 6, length: parts.reduce(0) { $0 + $1.count }) {
            lzma_raw_encoder(&stream, $0)
        }
        let output = [UInt8](unsafeUninitializedCapacity: limit) { output, count in
            (stream.next_out, stream.avail_out) = (output.baseAddress, limit)
            for (part, action) in parts.map({ ($0, LZMA_RUN) }) + [([], LZMA_FINISH)] {
                part.withUnsafeBufferPointer { input in
                    (stream.next_in, stream.avail_in) = (input.baseAddress, input.count)
                    while status == LZMA_OK, stream.avail_out > 0,
                        stream.avail_in > 0 || action == LZMA_FINISH
                    {
                        status = lzma_code(&stream, action)
                    }
                }
            }
            count = limit - stream.avail_out
        }
        return status == LZMA_STREAM_END && output.count < limit ? output : nil
    }

    /// Nil unless `input` is one whole stream of exactly `length` bytes.
    package static func decompress(_ input: ArraySlice<UInt8>, length: Int) -> [UInt8]? {
        var status = LZMA_OK
        var consumed = 0
        let output = [UInt8](unsafeUninitializedCapacity: length + 1) { output, count in
            status = withFilters(preset: 0, length: length) { filters in
                input.withUnsafeBufferPointer {
                    lzma_raw_buffer_decode(
                        filters, nil, $0.baseAddress, &consumed, $0.count, output.baseAddress, &count,
                        length + 1)
                }
            }
        }
        return status == LZMA_OK && consumed == input.count && output.count == length ? output : nil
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
