/// The bytes of a file, which may be in memory, on a disk, or still coming down a pipe.
package protocol Peekable {
    associatedtype Failure: Error

    /// The `count` bytes from `offset`, or fewer at the end.
    func peek(at offset: Int, count: Int) throws(Failure) -> [UInt8]
    /// Some bytes from `offset`, waiting for no more than `least` of them. There are fewer only at the end.
    func piece(at offset: Int, least: Int) throws(Failure) -> [UInt8]
}

extension Peekable {
    package func piece(at offset: Int, least: Int) throws(Failure) -> [UInt8] {
        try peek(at: offset, count: max(least, 1 << 16))
    }
}

extension [UInt8]: Peekable {
    package func peek(at offset: Int, count: Int) -> [UInt8] { Array(dropFirst(offset).prefix(count)) }
}
