import CSodium

/// A 256-bit secret key.
package struct Key: Sendable, Equatable {
    package static let size = 32

    package let secret: SecretBytes

    package init?(_ secret: SecretBytes) {
        guard secret.count == Self.size else { return nil }
        self.secret = secret
    }

    /// `fill` writes all 32 bytes.
    init(fill: (UnsafeMutablePointer<UInt8>) -> Void) {
        secret = SecretBytes(capacity: Self.size) { buffer in
            fill(buffer.start)
            return Self.size
        }
    }

    private init(unchecked secret: SecretBytes) {
        self.secret = secret
    }

    package static func random() -> Key {
        Key(unchecked: .random(count: size))
    }

    /// A key for one purpose, which tells nothing of this one: the HMAC-SHA256 of `label` under it.
    package func derived(for label: String) -> Key {
        let message = Array(label.utf8)
        return Key { output in
            secret.withPointer { _ = crypto_auth_hmacsha256(output, message, UInt64(message.count), $0) }
        }
    }
}
