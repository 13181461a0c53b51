import CZlib

/// Raw DEFLATE (RFC 1951), by zlib.
package enum Deflate {
    /// A negative window size asks for no header or checksum.
    private static let rawWindow: Int32 = -15
    private static let streamSize = Int32(MemoryLayout<z_stream>.size)

    /// Compresses `parts` as one input, and hands the output over piece by piece. False without the memory.
    package static func compress(
        _ parts: some Sequence<[UInt8]>, quickly: Bool, output: (ArraySlice<UInt8>) -> Void
    ) -> Bool {
        var stream = z_stream()
        let level = quickly ? Z_DEFAULT_COMPRESSION : Z_BEST_COMPRESSION
        return withUnsafeMutablePointer(to: &stream) { stream in
            guard
                deflateInit2_(
                    stream, level, Z_DEFLATED, rawWindow, 9, Z_DEFAULT_STRATEGY, ZLIB_VERSION, streamSize)
                    == Z_OK
            else { return false }
            defer { deflateEnd(stream) }
            for part in parts {
                _ = pump(part[...], through: stream, { deflate(stream, Z_NO_FLUSH) }, to: output)
            }
            return pump([], through: stream, { deflate(stream, Z_FINISH) }, to: output)
        }
    }

    /// Whether `input` is one whole stream of exactly `length` bytes, which are handed over piece by piece.
    static func decompress(_ input: ArraySlice<UInt8>, length: Int, output: (ArraySlice<UInt8>) -> Void)
        -> Bool
    {
        var stream = z_stream()
        return withUnsafeMutablePointer(to: &stream) { stream in
            guard inflateInit2_(stream, rawWindow, ZLIB_VERSION, streamSize) == Z_OK else { return false }
            defer { inflateEnd(stream) }
            return pump(input, through: stream, most: length, { inflate(stream, Z_NO_FLUSH) }, to: output)
                && stream.pointee.avail_in == 0 && stream.pointee.total_out == length
        }
    }

    package static func decompress(_ input: ArraySlice<UInt8>, length: Int) -> [UInt8]? {
        collect(length) { decompress(input, length: length, output: $0) }
    }

    /// Takes `step` while it has more to give, but not past `most` bytes. Tells whether the stream has ended.
    private static func pump(
        _ input: ArraySlice<UInt8>, through stream: z_streamp, most: Int = .max, _ step: () -> Int32,
        to output: (ArraySlice<UInt8>) -> Void
    ) -> Bool {
        var piece = [UInt8](repeating: 0, count: 1 << 16)
        var status = Z_OK
        input.withUnsafeBufferPointer { input in
            stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
            stream.pointee.avail_in = uInt(input.count)
            repeat {
                piece.withUnsafeMutableBufferPointer {
                    (stream.pointee.next_out, stream.pointee.avail_out) = ($0.baseAddress, uInt($0.count))
                    status = step()
                }
                guard stream.pointee.total_out <= most else { return }
                output(piece.dropLast(Int(stream.pointee.avail_out)))
            } while status == Z_OK && stream.pointee.avail_out == 0
        }
        return status == Z_STREAM_END
    }
}

/// The `length` bytes that `unpack` hands over, unless it fails.
func collect(_ length: Int, from unpack: (_ output: (ArraySlice<UInt8>) -> Void) -> Bool) -> [UInt8]? {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(length)
    return unpack { bytes += $0 } ? bytes : nil
}

/// The CRC-32 of zlib, gzip and PNG.
package func crc32(_ bytes: ArraySlice<UInt8>) -> UInt32 {
    bytes.withUnsafeBufferPointer { UInt32(crc32_z(0, $0.baseAddress, $0.count)) }
}
