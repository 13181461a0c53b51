/// Hides a plaintext's size, by random bytes that go inside the encryption.
///
/// The size is first rounded up, and the random part depends on the rounded size alone. So any number of
/// backups of one document tell no more than its rounded size.
package enum Padding {
    /// Every shorter plaintext is first brought to this length, so that short secrets all look alike.
    private static let floor = 256
    /// The least step of the rounding, and the least range of the random part.
    private static let leastStep = 64

    /// The longest that a plaintext of `count` bytes can become: the random part is up to a fiftieth.
    package static func longest(_ count: Int) -> Int {
        rounded(count) + max(leastStep, rounded(count) / 50)
    }

    package static func pad(_ plaintext: inout [UInt8]) {
        let shortest = rounded(plaintext.count)
        let length = shortest + Random.number(below: longest(plaintext.count) - shortest + 1)
        plaintext += Random.bytes(length - plaintext.count)
    }

    /// Padmé: as a floating-point number, the size keeps no more bits of mantissa than its exponent has.
    private static func rounded(_ count: Int) -> Int {
        guard count > floor else { return floor }
        let exponent = count.bitWidth - count.leadingZeroBitCount - 1
        let exponentBits = exponent.bitWidth - exponent.leadingZeroBitCount
        let step = max(leastStep, 1 << (exponent - exponentBits))
        return count.dividedRoundingUp(by: step) * step
    }
}
