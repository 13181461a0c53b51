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
    /// Members that this version does not know, and writes back as they were.
    private var others: [String: JSONValue] = [:]

    package var derivation: KeyDerivation { slot.derivation }
    package var isRemembered: Bool { keyringWrappedKey != nil }

    init(slot: PasswordSlot) {
        id = Random.bytes(Self.idBytes)
        self.slot = slot
    }

    init(json: [UInt8], from path: Path) throws {
        guard let values = try? JSONDecoder().decode([String: JSONValue].self, from: Data(json)) else {
            throw Self.damaged(path, "it is not a JSON object")
        }
        var members = Members(rest: values, path: path)
        let version = try members.number("version")
        guard version <= Self.version else { throw Self.tooNew(path, "has format version \(version)") }
        guard version == Self.version else { throw Self.damaged(path, "there is no version \(version)") }

        let method: KeyDerivation.Method =
            switch try members.text("kdf") {
            case Self.pbkdf2: .pbkdf2(rounds: try members.number("rounds"))
            case Self.argon2id:
                .argon2id(passes: try members.number("passes"), memoryKiB: try members.number("memory_kib"))
            case let name: throw Self.tooNew(path, "derives its key with \(name.quoted)")
            }
        id = try members.bytes("id", count: Self.idBytes)
        slot = PasswordSlot(
            derivation: try KeyDerivation(method),
            salt: try members.bytes("salt", count: KeyDerivation.saltSize),
            wrappedKey: try members.bytes("wrapped_key", count: KeyWrap.size))
        // The password still opens a vault in which only this is damaged.
        keyringWrappedKey = try? members.bytes("keyring_wrapped_key", count: KeyWrap.size)
        guard try members.bytes("check", count: Self.checkBytes) == check else {
            throw Self.damaged(path, "its values do not match their checksum")
        }
        earlierChecks = members.texts("earlier_checks")
        others = members.rest
    }

    mutating func change(to slot: PasswordSlot) {
        earlierChecks.append(check.hex)
        self.slot = slot
    }

    func json() throws -> [UInt8] {
        var members = others
        members["version"] = .integer(Self.version)
        members["id"] = .string(id.hex)
        members["kdf"] = .string(kdf.name)
        for (name, cost) in kdf.costs { members[name] = .integer(Int(cost)) }
        members["salt"] = .string(slot.salt.hex)
        members["wrapped_key"] = .string(slot.wrappedKey.hex)
        members["keyring_wrapped_key"] = keyringWrappedKey.map { .string($0.hex) }
        members["check"] = .string(check.hex)
        if !earlierChecks.isEmpty { members["earlier_checks"] = .array(earlierChecks.map { .string($0) }) }
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return Array(try encoder.encode(members)) + "\n".utf8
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
        ColdpressError(
            .unsupported, "\(path) \(finding), which this version of coldpress does not know.",
            hint: "Nothing was changed. Install a newer coldpress.")
    }

    private static func damaged(_ path: Path, _ reason: String) -> ColdpressError {
        ColdpressError(
            .damaged, "\(path) is damaged: \(reason).",
            hint: "Put it back from any copy of this vault, and use the password that the copy had.")
    }

    /// Takes members out of a JSON object, one by one.
    private struct Members {
        var rest: [String: JSONValue]
        let path: Path

        mutating func text(_ name: String) throws -> String {
            guard case .string(let text) = rest.removeValue(forKey: name) else { throw invalid(name) }
            return text
        }

        /// What is missing or malformed is passed over.
        mutating func texts(_ name: String) -> [String] {
            guard case .array(let values) = rest.removeValue(forKey: name) else { return [] }
            return values.compactMap { if case .string(let text) = $0 { text } else { nil } }
        }

        mutating func number(_ name: String) throws -> UInt32 {
            guard case .integer(let value) = rest.removeValue(forKey: name),
                let number = UInt32(exactly: value)
            else { throw invalid(name) }
            return number
        }

        mutating func bytes(_ name: String, count: Int) throws -> [UInt8] {
            guard let bytes = [UInt8](hex: try text(name)), bytes.count == count else { throw invalid(name) }
            return bytes
        }

        private func invalid(_ name: String) -> ColdpressError {
            damaged(path, "\(name.quoted) is missing or malformed")
        }
    }
}
