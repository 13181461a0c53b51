/// Takes big-endian integers and runs of bytes from the front of untrusted data.
package struct ByteReader {
    /// The bytes not yet taken.
    package private(set) var rest: ArraySlice<UInt8>

    package init(_ bytes: ArraySlice<UInt8>) { rest = bytes }

    /// `count` may be any number that the data claims, even one that an `Int` cannot hold.
    package mutating func bytes(_ count: some BinaryInteger) throws(ColdpressError) -> ArraySlice<UInt8> {
        guard count >= 0, count <= rest.count else {
            throw ColdpressError(.damaged, .endsEarly(count: String(count), rest: rest.count))
        }
        defer { rest = rest.dropFirst(Int(count)) }
        return rest.prefix(Int(count))
    }

    package mutating func integer<Value: FixedWidthInteger>(_: Value.Type) throws(ColdpressError) -> Value {
        try bytes(Value.bitWidth / 8).reduce(0) { $0 << 8 | Value(truncatingIfNeeded: $1) }
    }
}
