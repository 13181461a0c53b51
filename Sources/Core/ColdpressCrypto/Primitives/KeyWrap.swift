import CNettle
import CSodium

/// AES-256 key wrap, as RFC 3394 defines it.
package enum KeyWrap {
    /// Bytes in a wrapped key: the key, and 8 that prove the unwrapping.
    package static let size = Key.size + 8
    /// The default initial value (section 2.2.3.1).
    private static let initialValue = [UInt8](repeating: 0xA6, count: 8)

    package static func wrap(_ key: Key, under wrapper: Key) -> [UInt8] {
        var wrapped = [UInt8](repeating: 0, count: size)
        withContext { context in
            wrapper.secret.withPointer { nettle_aes256_set_encrypt_key(context, $0) }
            key.secret.withPointer { nettle_aes256_keywrap(context, initialValue, size, &wrapped, $0) }
        }
        return wrapped
    }

    /// Nil unless `wrapper` is right and nothing was altered.
    package static func unwrap(_ wrapped: [UInt8], under wrapper: Key) -> Key? {
        guard wrapped.count == size else { return nil }
        var isIntact = false
        let key = Key { key in
            withContext { context in
                wrapper.secret.withPointer { nettle_aes256_set_decrypt_key(context, $0) }
                isIntact = nettle_aes256_keyunwrap(context, initialValue, Key.size, key, wrapped) == 1
            }
        }
        return isIntact ? key : nil
    }

    /// Lends room for a key schedule, and wipes it and the blocks that nettle leaves on the stack.
    private static func withContext(_ body: (UnsafeMutablePointer<aes256_ctx>) -> Void) {
        var context = aes256_ctx()
        withUnsafeMutablePointer(to: &context) { context in
            body(context)
            sodium_memzero(context, MemoryLayout<aes256_ctx>.size)
        }
        sodium_stackzero(1024)
    }
}
