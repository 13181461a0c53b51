import CZlib

/// Raw DEFLATE (RFC 1951), by zlib.
package enum Deflate {
    /// A negative window size asks for no header or checksum.
    private static let rawWindow: Int32 = -15
    private static let streamSize = Int32(MemoryLayout<z_stream>.size)

    /// Nil unless the result is shorter than `limit`.
    package static func compress(_ input: [UInt8], below limit: Int, quickly: Bool) -> [UInt8]? {
        var stream = z_stream()
        let level = quickly ? Z_DEFAULT_COMPRESSION : Z_BEST_COMPRESSION
        return withUnsafeMutablePointer(to: &stream) { stream in
            guard
                deflateInit2_(
                    stream, level, Z_DEFLATED, rawWindow, 9, Z_DEFAULT_STRATEGY, ZLIB_VERSION, streamSize)
                    == Z_OK
            else { return nil }
            defer { deflateEnd(stream) }
            return run(deflate, on: stream, input: input[...], capacity: limit).flatMap {
                $0.count < limit ? $0 : nil
            }
        }
    }

    /// Nil unless `input` is one whole stream of exactly `length` bytes.
    static func decompress(_ input: ArraySlice<UInt8>, length: Int) -> [UInt8]? {
        var stream = z_stream()
        return withUnsafeMutablePointer(to: &stream) { stream in
            guard inflateInit2_(stream, rawWindow, ZLIB_VERSION, streamSize) == Z_OK else { return nil }
            defer { inflateEnd(stream) }
            return run(inflate, on: stream, input: input, capacity: length + 1).flatMap {
                $0.count == length ? $0 : nil
            }
        }
    }

    private static func run(
        _ step: (z_streamp?, Int32) -> Int32, on stream: z_streamp, input: ArraySlice<UInt8>, capacity: Int
    ) -> [UInt8]? {
        var isWhole = false
        let output = [UInt8](unsafeUninitializedCapacity: capacity) { output, count in
            input.withUnsafeBufferPointer { input in
                stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                stream.pointee.avail_in = uInt(input.count)
                stream.pointee.next_out = output.baseAddress
                stream.pointee.avail_out = uInt(capacity)
                isWhole = step(stream, Z_FINISH) == Z_STREAM_END && stream.pointee.avail_in == 0
                count = capacity - Int(stream.pointee.avail_out)
            }
        }
        return isWhole ? output : nil
    }
}

/// The CRC-32 of zlib, gzip and PNG.
package func crc32(_ bytes: ArraySlice<UInt8>) -> UInt32 {
    bytes.withUnsafeBufferPointer { UInt32(crc32_z(0, $0.baseAddress, $0.count)) }
}
