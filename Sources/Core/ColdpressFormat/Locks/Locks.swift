/// The ways to the key of a `K` payload, in the clear. Each lock holds the same set key.
package struct Locks: Hashable, Sendable {
    /// One lock as it is stored, of any kind.
    package struct Entry: Hashable, Sendable {
        package let kind: UInt8
        package let value: [UInt8]

        /// `value` has at most `Locks.longestValue` bytes.
        package init(kind: UInt8, value: [UInt8]) {
            precondition(value.count <= Locks.longestValue)
            (self.kind, self.value) = (kind, value)
        }
    }

    package static let longestValue = Int(UInt16.max)
    /// The kind and the length.
    private static let leadSize = 3

    package let entries: [Entry]
    /// The password lock and the shares lock, where there are such.
    private(set) var boxes: [KeyBox] = []
    package private(set) var ageFile: [UInt8]?

    /// Checks every lock of a known kind, and passes over the others.
    package init(_ entries: [Entry]) throws(ColdpressError) {
        guard (1...255).contains(entries.count) else {
            throw .malformed(.lockCount(locks: entries.count))
        }
        self.entries = entries
        let twice = ColdpressError.malformed(.twoLocksOfOneKind)
        for entry in entries {
            if entry.kind == AgeLock.kind {
                guard ageFile == nil else { throw twice }
                try AgeLock.check(entry.value)
                ageFile = entry.value
            } else if let box = try KeyBox(entry) {
                guard !boxes.contains(where: { $0.source.needsPassword == box.source.needsPassword }) else {
                    throw twice
                }
                boxes.append(box)
            }
        }
    }

    init(reading reader: inout ByteReader) throws(ColdpressError) {
        var entries: [Entry] = []
        for _ in 0..<(try reader.integer(UInt8.self)) {
            let kind = try reader.integer(UInt8.self)
            entries.append(Entry(kind: kind, value: Array(try reader.bytes(reader.integer(UInt16.self)))))
        }
        try self.init(entries)
    }

    /// The count, then the locks.
    var bytes: [UInt8] {
        var bytes = [UInt8(entries.count)]
        for entry in entries {
            bytes.append(entry.kind)
            bytes.append(bigEndian: UInt16(entry.value.count))
            bytes += entry.value
        }
        return bytes
    }

    /// The most bytes by which these ways in make a payload longer than a password alone does.
    package static func room(password: Bool, shares: Bool, age: AgeLock? = nil) -> Int {
        let boxes = [password, shares].count { $0 }
        guard boxes > 1 || age != nil else { return 0 }
        let (countSize, shareParameters) = (1, 4)
        return countSize + boxes * (leadSize + KeyBox.size) + shareParameters
            + (age.map { leadSize + $0.file.count } ?? 0) + Key.size
    }
}

/// What a `K` payload derives from its set key.
extension Key {
    /// Commits the payload to one set key, which the cipher's tag does not. It is printed.
    var keyCheck: [UInt8] { derived(for: "coldpress key check").secret.withBytes { Array($0) } }
    var payloadKey: Key { derived(for: "coldpress payload") }
}

extension SealingKey {
    /// The key of a set with each of these ways in, of which there is at least one.
    ///
    /// A password alone, or shares alone, keep their own forms, which every release opens.
    package init(password: SealingKey?, shares: SealingKey?, age: AgeLock? = nil) throws(ColdpressError) {
        let secrets = [password, shares].compactMap { $0 }
        if secrets.count == 1, age == nil {
            self = secrets[0]
            return
        }
        let setKey = age?.setKey ?? .random()
        let ageEntries = age.map { [Locks.Entry(kind: AgeLock.kind, value: $0.file)] } ?? []
        let locks = try Locks(secrets.map { $0.lock(holding: setKey) } + ageEntries)
        self.init(source: .locks(locks), key: setKey)
    }
}
