/// Bytes as decimal digits, seven to seventeen, which every QR reader and clipboard passes on unchanged.
package enum Digits {
    package static let groupBytes = 7
    package static let groupDigits = 17
    private static let zero = UInt8(ascii: "0")

    /// ASCII digits for `bytes`, whose count is a multiple of seven.
    package static func encode(_ bytes: [UInt8]) -> [UInt8] {
        precondition(bytes.count.isMultiple(of: groupBytes))
        var digits = [UInt8](repeating: zero, count: bytes.count / groupBytes * groupDigits)
        for group in 0..<bytes.count / groupBytes {
            var value: UInt64 = 0
            for offset in 0..<groupBytes { value = value << 8 | UInt64(bytes[group * groupBytes + offset]) }
            var place = (group + 1) * groupDigits
            while value > 0 {
                place -= 1
                digits[place] += UInt8(value % 10)
                value /= 10
            }
        }
        return digits
    }

    /// Nil unless `digits` is whole groups of ASCII digits, each below 2^56.
    package static func decode(_ digits: some Sequence<UInt8>) -> [UInt8]? {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(digits.underestimatedCount / groupDigits * groupBytes)
        var value: UInt64 = 0
        var count = 0
        for digit in digits {
            guard digit &- zero < 10 else { return nil }
            value = value * 10 + UInt64(digit - zero)
            count += 1
            guard count == groupDigits else { continue }
            guard value < 1 << 56 else { return nil }
            for shift in stride(from: 48, through: 0, by: -8) {
                bytes.append(UInt8(truncatingIfNeeded: value >> shift))
            }
            (value, count) = (0, 0)
        }
        return count == 0 ? bytes : nil
    }
}
