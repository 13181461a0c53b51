/// Where a payload's key comes from: the control byte and its parameters, all in the clear.
package enum KeySource: Hashable, Sendable {
    case password(KeyDerivation, salt: [UInt8])
    /// A random key, split with SLIP-39 under `identifier`.
    case shares(identifier: UInt16, needed: Int, total: Int)
    /// A random key, which each of several locks holds.
    case locks(Locks)
    case unencrypted

    /// The letters P, A, S, K and N. No flipped bit turns one into another.
    private enum Control: UInt8 {
        case pbkdf2 = 0x50
        case argon2id = 0x41
        case shares = 0x53
        case locks = 0x4B
        case unencrypted = 0x4E
    }

    /// The most that any source's parameters take, in bytes, locks aside: Argon2id's.
    static let longestParameters = 8 + KeyDerivation.saltSize

    package var needsPassword: Bool { if case .password = self { true } else { false } }

    /// Whether the byte names a password or shares, as a payload's control or as the kind of a lock.
    static func isSecret(control: UInt8) -> Bool {
        [Control.pbkdf2, .argon2id, .shares].contains { $0.rawValue == control }
    }

    var encoded: (control: UInt8, parameters: [UInt8]) {
        var parameters: [UInt8] = []
        switch self {
        case .password(let derivation, let salt):
            switch derivation.method {
            case .pbkdf2(let rounds):
                parameters.append(bigEndian: rounds)
                return (Control.pbkdf2.rawValue, parameters + salt)
            case .argon2id(let passes, let memoryKiB):
                parameters.append(bigEndian: passes)
                parameters.append(bigEndian: memoryKiB)
                return (Control.argon2id.rawValue, parameters + salt)
            }
        case .shares(let identifier, let needed, let total):
            parameters.append(bigEndian: identifier)
            return (Control.shares.rawValue, parameters + [UInt8(needed), UInt8(total)])
        case .locks(let locks):
            return (Control.locks.rawValue, locks.bytes)
        case .unencrypted:
            return (Control.unencrypted.rawValue, [])
        }
    }

    init(control: UInt8, parameters reader: inout ByteReader) throws(ColdpressError) {
        switch Control(rawValue: control) {
        case .pbkdf2:
            let derivation = try KeyDerivation(.pbkdf2(rounds: reader.integer(UInt32.self)))
            self = .password(derivation, salt: Array(try reader.bytes(KeyDerivation.saltSize)))
        case .argon2id:
            let derivation = try KeyDerivation(
                .argon2id(passes: reader.integer(UInt32.self), memoryKiB: reader.integer(UInt32.self)))
            self = .password(derivation, salt: Array(try reader.bytes(KeyDerivation.saltSize)))
        case .shares:
            let identifier = try reader.integer(UInt16.self)
            let needed = Int(try reader.integer(UInt8.self))
            let total = Int(try reader.integer(UInt8.self))
            guard identifier < 1 << 15, 2 <= needed, needed <= total, total <= 16 else {
                throw .malformed(.sharesUnsound(needed: needed, total: total, identifier: identifier))
            }
            self = .shares(identifier: identifier, needed: needed, total: total)
        case .locks:
            self = .locks(try Locks(reading: &reader))
        case .unencrypted:
            self = .unencrypted
        case nil:
            throw .unknown(.keySourceNamed(control: [control].hex))
        }
    }
}

/// A key together with its source. One can seal many payloads, since each gets a fresh nonce.
package struct SealingKey: Sendable {
    package static let unencrypted = SealingKey(source: .unencrypted, key: nil)

    package let source: KeySource
    /// Nil only for `unencrypted`. With locks, it is the set key.
    package let key: Key?

    package init(source: KeySource, key: Key?) {
        precondition((source == .unencrypted) == (key == nil))
        self.source = source
        self.key = key
    }

    /// Derives the key, which takes seconds, by default under a fresh salt.
    package init(
        password: Password, derivation: KeyDerivation, salt: [UInt8] = Random.bytes(KeyDerivation.saltSize)
    ) throws(ColdpressError) {
        self.init(
            source: .password(derivation, salt: salt), key: try derivation.key(from: password, salt: salt))
    }
}
