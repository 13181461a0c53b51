import CNettle
import CSodium

/// A way to turn a password into a key, with its cost.
public struct KeyDerivation: Hashable, Sendable {
    /// What new sheets, key files and vaults get unless another is asked for.
    public static let standard = pbkdf2
    /// PBKDF2-HMAC-SHA256 with 10,000,000 rounds. Every standard library has it.
    public static let pbkdf2 = KeyDerivation(trusted: .pbkdf2(rounds: defaultRounds))
    /// Argon2id with 4 passes over 1 GiB. Guessing costs an attacker with GPUs far more, and restoring needs
    /// that much memory.
    public static let argon2id = KeyDerivation(
        trusted: .argon2id(passes: defaultPasses, memoryKiB: defaultMemoryKiB))

    package enum Method: Hashable, Sendable {
        case pbkdf2(rounds: UInt32)
        /// Version 1.3, one lane.
        case argon2id(passes: UInt32, memoryKiB: UInt32)
    }

    package static let saltSize = 16
    private static let defaultRounds: UInt32 = 10_000_000
    private static let defaultPasses: UInt32 = 4
    private static let defaultMemoryKiB: UInt32 = 1 << 20

    package let method: Method

    private init(trusted method: Method) {
        self.method = method
    }

    /// Refuses a cost that the libraries cannot run, or that would tie the computer up for hours.
    package init(_ method: Method) throws(ColdpressError) {
        switch method {
        case .pbkdf2(let rounds):
            try Self.check(rounds, within: 1...100_000_000, .pbkdf2Rounds)
        case .argon2id(let passes, let memoryKiB):
            try Self.check(passes, within: 1...16, .argon2Passes)
            try Self.check(memoryKiB, within: 8...(4 << 20), .argon2Memory)
        }
        self.method = method
    }

    private static func check(_ cost: UInt32, within range: ClosedRange<UInt32>, _ unit: String)
        throws(ColdpressError)
    {
        guard !range.contains(cost) else { return }
        throw ColdpressError(
            .overLimit,
            .costOutOfRange(unit: unit, cost: cost, lowerBound: range.lowerBound, most: range.upperBound))
    }

    /// A rough guess at the time on an ordinary computer, when the cost is above this method's default.
    package var unusualSeconds: Int? {
        let (multiple, usualSeconds) =
            switch method {
            case .pbkdf2(let rounds): (Double(rounds) / Double(Self.defaultRounds), 3.0)
            case .argon2id(let passes, let memoryKiB):
                (
                    Double(passes) / Double(Self.defaultPasses) * Double(memoryKiB)
                        / Double(Self.defaultMemoryKiB), 4.0
                )
            }
        return multiple > 1 ? Int((multiple * usualSeconds).rounded(.up)) : nil
    }

    /// Blocks for as long as the cost says: seconds, by default.
    package func key(from password: Password, salt: [UInt8]) throws(ColdpressError) -> Key {
        precondition(salt.count == Self.saltSize)
        switch method {
        case .pbkdf2(let rounds):
            let secret = pbkdf2SHA256(password.secret, salt: salt, rounds: rounds, count: Key.size)
            return Key { key in secret.withPointer { key.update(from: $0, count: Key.size) } }
        case .argon2id(let passes, let memoryKiB):
            return try argon2idKey(password.secret, salt: salt, passes: passes, memoryKiB: memoryKiB)
        }
    }

    private func argon2idKey(_ password: SecretBytes, salt: [UInt8], passes: UInt32, memoryKiB: UInt32)
        throws(ColdpressError) -> Key
    {
        let (memory, algorithm) = (Int64(memoryKiB) << 10, crypto_pwhash_argon2id_alg_argon2id13())
        var status: Int32 = -1
        let key = Key { key in
            guard let memory = Int(exactly: memory) else { return }
            status = password.withPointer { bytes in
                crypto_pwhash_argon2id(
                    key, UInt64(Key.size), UnsafeRawPointer(bytes).assumingMemoryBound(to: CChar.self),
                    UInt64(password.count), salt, UInt64(passes), memory, algorithm)
            }
        }
        guard status == 0 else {
            throw ColdpressError(.system, .argon2LacksMemory(memory: memory.byteSize))
        }
        return key
    }
}

/// PBKDF2-HMAC-SHA256 (RFC 8018). `rounds` must not be zero.
package func pbkdf2SHA256(_ password: SecretBytes, salt: [UInt8], rounds: UInt32, count: Int) -> SecretBytes {
    defer { sodium_stackzero(4096) }  // nettle leaves its keyed hash states on the stack
    return SecretBytes(capacity: count) { output in
        password.withPointer {
            nettle_pbkdf2_hmac_sha256(password.count, $0, rounds, salt.count, salt, count, output.start)
        }
        return count
    }
}
