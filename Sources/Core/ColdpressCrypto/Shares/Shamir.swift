import CSodium

/// Shamir's secret sharing as SLIP-39 does it: byte by byte over GF(256), with a digest hidden among the points.
enum Shamir {
    typealias Point = (x: Int, y: SecretBytes)

    private static let secretX = 255
    private static let digestX = 254
    private static let digestSize = 4

    /// The values at 0, 1 and so on, any `needed` of which give `secret`. `needed` is at least 2.
    static func split(_ secret: SecretBytes, needed: Int, total: Int) -> [SecretBytes] {
        let digest = digest(of: secret, keyedBy: .random(count: secret.count))
        let random: [Point] = (0..<needed - 2).map { ($0, .random(count: secret.count)) }
        return (0..<total).map { interpolate(random + [(digestX, digest), (secretX, secret)], at: $0) }
    }

    /// Nil if the points do not come from one split. They have different `x` and values of one length.
    static func recover(from points: [Point], needed: Int) -> SecretBytes? {
        guard needed > 1 else { return points.first?.y }
        let (secret, claimed) = (interpolate(points, at: secretX), interpolate(points, at: digestX))
        return digest(of: secret, keyedBy: claimed) == claimed ? secret : nil
    }

    /// `point`, with its first four bytes replaced by an HMAC of `secret` under the rest.
    private static func digest(of secret: SecretBytes, keyedBy point: SecretBytes) -> SecretBytes {
        let code = SecretBytes(capacity: Int(crypto_auth_hmacsha256_BYTES)) { code in
            var state = [crypto_auth_hmacsha256_state()]
            defer { wipe(&state) }
            point.withPointer {
                _ = crypto_auth_hmacsha256_init(&state, $0 + digestSize, point.count - digestSize)
            }
            secret.withPointer { _ = crypto_auth_hmacsha256_update(&state, $0, UInt64(secret.count)) }
            crypto_auth_hmacsha256_final(&state, code.start)
            return Int(crypto_auth_hmacsha256_BYTES)
        }
        return SecretBytes(capacity: point.count) { digest in
            point.withBytes { digest.copyMemory(from: $0) }
            code.withPointer { digest.start.update(from: $0, count: digestSize) }
            return point.count
        }
    }

    /// Lagrange's formula.
    static func interpolate(_ points: [Point], at x: Int) -> SecretBytes {
        SecretBytes(capacity: points[0].y.count) { sum in
            sum.initializeMemory(as: UInt8.self, repeating: 0)
            for point in points {
                let others = points.map { $0.x }.filter { $0 != point.x }
                let numerator = others.map { UInt8(x ^ $0) }.reduce(1, multiply)
                let denominator = others.map { UInt8(point.x ^ $0) }.reduce(1, multiply)
                let weight = multiply(numerator, inverse(of: denominator))
                point.y.withBytes {
                    for (offset, byte) in $0.enumerated() { sum[offset] ^= multiply(byte, weight) }
                }
            }
            return sum.count
        }
    }

    /// Modulo x^8 + x^4 + x^3 + x + 1. No branch or table, so the time does not depend on the secret.
    private static func multiply(_ left: UInt8, _ right: UInt8) -> UInt8 {
        (0..<8).reversed().reduce(0) { product, bit in
            let doubled = (product << 1) ^ (0x1B & (0 &- (product >> 7)))
            return doubled ^ (left & (0 &- ((right >> UInt8(bit)) & 1)))
        }
    }

    /// The 254th power, which is the product of the powers 2, 4 ... 128.
    private static func inverse(of value: UInt8) -> UInt8 {
        sequence(first: value) { multiply($0, $0) }.dropFirst().prefix(7).reduce(1, multiply)
    }
}
