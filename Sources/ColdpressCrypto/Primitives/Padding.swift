/// Hides a plaintext's size, by random bytes that go inside the encryption.
package enum Padding {
    /// Every shorter plaintext is first brought to this length, so that short secrets all look alike.
    package static let floor = 256
    /// Then come up to this many more bytes, or up to a fiftieth of the length if that is more.
    private static let leastSpread = 64

    /// The longest that a plaintext of `count` bytes can become.
    package static func longest(_ count: Int) -> Int {
        max(count, floor) + max(leastSpread, count / 50)
    }

    package static func pad(_ plaintext: inout [UInt8]) {
        let shortest = max(plaintext.count, floor)
        let length = shortest + Random.number(below: longest(plaintext.count) - shortest + 1)
        plaintext += Random.bytes(length - plaintext.count)
    }
}
