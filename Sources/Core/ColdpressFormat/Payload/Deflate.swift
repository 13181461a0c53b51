import CZlib

/// Raw DEFLATE (RFC 1951), by zlib.
package enum Deflate {
    /// A negative window size asks for no header or checksum.
    private static let rawWindow: Int32 = -15
    private static let streamSize = Int32(MemoryLayout<z_stream>.size)

    /// Compresses `parts` as one input, and hands the output over piece by piece. False without the memory.
    package static func compress(_ parts: [[UInt8]], quickly: Bool, output: (ArraySlice<UInt8>) -> Void)
        -> Bool
    {
        var stream = z_stream()
        let level = quickly ? Z_DEFAULT_COMPRESSION : Z_BEST_COMPRESSION
        return withUnsafeMutablePointer(to: &stream) { stream in
            guard
                deflateInit2_(
                    stream, level, Z_DEFLATED, rawWindow, 9, Z_DEFAULT_STRATEGY, ZLIB_VERSION, streamSize)
                    == Z_OK
            else { return false }
            defer { deflateEnd(stream) }
            var piece = [UInt8](repeating: 0, count: 1 << 16)
            var status = Z_OK
            for (part, flush) in parts.map({ ($0, Z_NO_FLUSH) }) + [([], Z_FINISH)] {
                part.withUnsafeBufferPointer { input in
                    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                    stream.pointee.avail_in = uInt(input.count)
                    repeat {
                        piece.withUnsafeMutableBufferPointer {
                            (stream.pointee.next_out, stream.pointee.avail_out) = (
                                $0.baseAddress, uInt($0.count)
                            )
                            status = deflate(stream, flush)
                        }
                        output(piece.dropLast(Int(stream.pointee.avail_out)))
                    } while stream.pointee.avail_out == 0
                }
            }
            return status == Z_STREAM_END
        }
    }

    /// Nil unless `input` is one whole stream of exactly `length` bytes.
    static func decompress(_ input: ArraySlice<UInt8>, length: Int) -> [UInt8]? {
        var stream = z_stream()
        return withUnsafeMutablePointer(to: &stream) { stream in
            guard inflateInit2_(stream, rawWindow, ZLIB_VERSION, streamSize) == Z_OK else { return nil }
            defer { inflateEnd(stream) }
            var isWhole = false
            let output = [UInt8](unsafeUninitializedCapacity: length + 1) { output, count in
                input.withUnsafeBufferPointer { input in
                    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                    stream.pointee.avail_in = uInt(input.count)
                    (stream.pointee.next_out, stream.pointee.avail_out) = (
                        output.baseAddress, uInt(length + 1)
                    )
                    isWhole = inflate(stream, Z_FINISH) == Z_STREAM_END && stream.pointee.avail_in == 0
                    count = length + 1 - Int(stream.pointee.avail_out)
                }
            }
            return isWhole && output.count == length ? output : nil
        }
    }
}

/// The CRC-32 of zlib, gzip and PNG.
package func crc32(_ bytes: ArraySlice<UInt8>) -> UInt32 {
    bytes.withUnsafeBufferPointer { UInt32(crc32_z(0, $0.baseAddress, $0.count)) }
}
