import Glibc

extension File {
    /// Fills `buffer` from `offset` without moving the file's position, and returns how many bytes there were.
    package func read(at offset: Int, into buffer: UnsafeMutableRawBufferPointer) throws(ColdpressError)
        -> Int
    {
        var filled = 0
        while let start = buffer.baseAddress, filled < buffer.count {
            let count = try systemCall("read \(name)") {
                pread(descriptor, start + filled, buffer.count - filled, offset &+ filled)
            }
            if count == 0 { break }
            filled += count
        }
        return filled
    }

    /// The `count` bytes from `offset`, or fewer at the end of the file. The file's position does not move.
    package func read(at offset: Int, count: Int) throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            filled = try read(
                at: offset, into: UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: count))
        }
    }
}
