import Foundation

/// What `vault.json` holds.
package struct Header: Sendable {
    static let version = 1
    static let idBytes = 16
    /// Far more than any header needs.
    static let limitBytes = 1 << 20
    private static let checkBytes = 8
    private static let pbkdf2 = "pbkdf2-hmac-sha256"
    private static let argon2id = "argon2id"

    package let id: [UInt8]
    private(set) var slot: PasswordSlot
    /// The `check` of each header before a change of password, in hexadecimal, the oldest first.
    private(set) var earlierChecks: [String] = []
    /// The global key, wrapped under the key in the desktop's keyring.
    var keyringWrappedKey: [UInt8]?
    /// The file as it was read. Members that this version does not know are written back as they were.
    private var original = Data("{}".utf8)

    package var derivation: KeyDerivation { slot.derivation }
    package var isRemembered: Bool { keyringWrappedKey != nil }

    init(slot: PasswordSlot) {
        id = Random.bytes(Self.idBytes)
        self.slot = slot
    }

    init(json: [UInt8], from path: Path) throws {
        original = Data(json)
        guard let members = try? JSONSerialization.jsonObject(with: original) as? [String: Any] else {
            throw Self.damaged(path, .notJSON)
        }
        func member<Value>(_ name: String, _ convert: (Any) -> Value?) throws -> Value {
            guard let value = members[name].flatMap(convert) else {
                throw Self.damaged(path, .memberMalformed(name: name.quoted))
            }
            return value
        }
        func number(_ name: String) throws -> UInt32 {
            try member(name) { UInt32("\($0 as? NSNumber ?? -1)") }
        }
        func bytes(_ name: String, count: Int) throws -> [UInt8] {
            try member(name) { [UInt8](hex: $0 as? String ?? "").flatMap { $0.count == count ? $0 : nil } }
        }
        let version = try number("version")
        guard version <= Self.version else { throw Self.tooNew(path, .hasFormatVersion(version: version)) }
        guard version == Self.version else { throw Self.damaged(path, .noSuchFormat(version: version)) }

        let method: KeyDerivation.Method =
            switch try member("kdf", { $0 as? String }) {
            case Self.pbkdf2: .pbkdf2(rounds: try number("rounds"))
            case Self.argon2id: .argon2id(passes: try number("passes"), memoryKiB: try number("memory_kib"))
            case let name: throw Self.tooNew(path, .derivesKeyWith(name: name.quoted))
            }
        id = try bytes("id", count: Self.idBytes)
        slot = PasswordSlot(
            derivation: try KeyDerivation(method), salt: try bytes("salt", count: KeyDerivation.saltSize),
            wrappedKey: try bytes("wrapped_key", count: KeyWrap.size))
        // The password still opens a vault in which only this is damaged.
        keyringWrappedKey = try? bytes("keyring_wrapped_key", count: KeyWrap.size)
        guard try bytes("check", count: Self.checkBytes) == check else {
            throw Self.damaged(path, .checksumWrong)
        }
        earlierChecks = members["earlier_checks"] as? [String] ?? []
    }

    mutating func change(to slot: PasswordSlot) {
        earlierChecks.append(check.hex)
        self.slot = slot
    }

    func json() throws -> [UInt8] {
        var members = try JSONSerialization.jsonObject(with: original) as? [String: Any] ?? [:]
        for name in ["rounds", "passes", "memory_kib"] {
            members[name] = kdf.costs.first { $0.key == name }?.value
        }
        members["version"] = Self.version
        members["id"] = id.hex
        members["kdf"] = kdf.name
        members["salt"] = slot.salt.hex
        members["wrapped_key"] = slot.wrappedKey.hex
        members["keyring_wrapped_key"] = keyringWrappedKey?.hex
        members["check"] = check.hex
        members["earlier_checks"] = earlierChecks.isEmpty ? nil : earlierChecks
        let style: JSONSerialization.WritingOptions = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return try JSONSerialization.data(withJSONObject: members, options: style) + Array("\n".utf8)
    }

    private var kdf: (name: String, costs: KeyValuePairs<String, UInt32>) {
        switch derivation.method {
        case .pbkdf2(let rounds): (Self.pbkdf2, ["rounds": rounds])
        case .argon2id(let passes, let memoryKiB):
            (Self.argon2id, ["passes": passes, "memory_kib": memoryKiB])
        }
    }

    /// Lets damage be told from a wrong password.
    var check: [UInt8] {
        var bytes = id
        for (_, cost) in kdf.costs { bytes.append(bigEndian: cost) }
        return Array(sha256(bytes + slot.salt + slot.wrappedKey).prefix(Self.checkBytes))
    }

    static func tooNew(_ path: Path, _ finding: String) -> ColdpressError {
        ColdpressError(.unsupported, .vaultTooNew(path: path, finding: finding))
    }

    private static func damaged(_ path: Path, _ reason: String) -> ColdpressError {
        ColdpressError(.damaged, .vaultHeaderDamaged(path: path, reason: reason))
    }

}
