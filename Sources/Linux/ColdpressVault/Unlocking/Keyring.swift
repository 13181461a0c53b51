/// One vault's entry in the desktop's keyring (the Secret Service), reached through `secret-tool`.
struct Keyring {
    /// Room for what `secret-tool search` says of a few dozen entries.
    private static let listingBytes = 1 << 14
    private static let digits = Array("0123456789abcdef".utf8)

    let vaultID: [UInt8]

    private var attributes: [String] { ["application", "coldpress", "vault", vaultID.hex] }

    /// Copies of a vault share its ID. This attribute gives each folder an entry of its own.
    private func attribute(for folder: Path) throws -> [String] {
        ["folder", sha256(try FileSystem.resolve(folder).bytes).prefix(16).hex]
    }

    /// The keys stored under this vault's ID: none if the keyring is absent or locked.
    ///
    /// Unlike `lookup`, `search` never waits for somebody to unlock the keyring.
    func keys() -> [Key] {
        guard let output = try? run(["search", "--all"]), (try? output.rewind()) != nil,
            let listing = try? SecretBytes(capacity: Self.listingBytes, fill: output.read(into:))
        else { return [] }
        let label = "secret = ".utf8
        return listing.withBytes { text in
            text.split(separator: UInt8(ascii: "\n")).filter { $0.starts(with: label) }
                .compactMap { Self.key(hex: $0.dropFirst(label.count)) }
        }
    }

    func store(_ key: Key, for folder: Path) throws {
        let text = SecretBytes(capacity: 2 * Key.size) { text in
            key.secret.withBytes { bytes in
                for (index, byte) in bytes.enumerated() {
                    text[2 * index] = Self.digits[Int(byte >> 4)]
                    text[2 * index + 1] = Self.digits[Int(byte & 0xF)]
                }
            }
            return text.count
        }
        let input = try File.inMemory(name: "the keyring's key")
        try text.withBytes(input.write)
        try input.rewind()
        try run(["store", "--label=coldpress vault"] + attribute(for: folder), input: input)
    }

    /// Removes the entry of one folder, or else those of all copies. Returns whether there was any.
    func clear(for folder: Path?) -> Bool {
        (try? run(["clear"] + (folder.map(attribute(for:)) ?? []))) != nil
    }

    private static func key(hex: Slice<UnsafeRawBufferPointer>) -> Key? {
        guard hex.count == 2 * Key.size, hex.allSatisfy(digits.contains) else { return nil }
        return Key(
            SecretBytes(capacity: Key.size) { key in
                for (index, digit) in hex.enumerated() {
                    let high = index.isMultiple(of: 2) ? 0 : key[index / 2] << 4
                    key[index / 2] = high | UInt8(digits.firstIndex(of: digit) ?? 0)
                }
                return Key.size
            })
    }

    @discardableResult
    private func run(_ arguments: [String], input: File? = nil) throws -> File {
        let output = try File.inMemory(name: "the keyring's answer")
        let outcome = try Subprocess.run(
            "secret-tool", arguments + attributes, package: "libsecret-tools", input: input, output: output)
        guard outcome.status == 0 else {
            throw ColdpressError(.system, .keyringUnusable(complaint: outcome.complaint))
        }
        return output
    }
}
