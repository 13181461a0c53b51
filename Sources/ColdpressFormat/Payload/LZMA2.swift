import CLZMA

/// Raw LZMA2, by liblzma.
enum LZMA2 {
    private static let filterID: lzma_vli = 0x21
    private static let endOfFilters = lzma_vli.max

    /// Nil unless the result is shorter than `limit`.
    static func compress(_ input: [UInt8], below limit: Int, quickly: Bool) -> [UInt8]? {
        var status = LZMA_OK
        let output = [UInt8](unsafeUninitializedCapacity: limit) { output, count in
            status = withFilters(preset: quickly ? 3 : 6, length: input.count) {
                lzma_raw_buffer_encode($0, nil, input, input.count, output.baseAddress, &count, limit)
            }
        }
        return status == LZMA_OK && output.count < limit ? output : nil
    }

    /// Nil unless `input` is one whole stream of exactly `length` bytes.
    static func decompress(_ input: ArraySlice<UInt8>, length: Int) -> [UInt8]? {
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
