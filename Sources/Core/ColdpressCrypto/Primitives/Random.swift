import CSodium

/// Randomness from the operating system, by way of libsodium.
package enum Random {
    package static func bytes(_ count: Int) -> [UInt8] {
        _ = sodium
        var bytes = [UInt8](repeating: 0, count: count)
        randombytes_buf(&bytes, count)
        return bytes
    }

    /// A uniform number in `0..<bound`.
    package static func number(below bound: Int) -> Int {
        _ = sodium
        return Int(randombytes_uniform(UInt32(bound)))
    }
}
