import Foundation
import Glibc

/// What a batch's folder holds, kept as a log of sealed changes. `docs/batch.md` gives its bytes.
struct BatchState: Sendable {
    /// One set. Paths are `Data` because they need not be UTF-8.
    struct Record: Codable, Sendable {
        let key: Data
        let path: Data
        let title: String
        /// What tells it from another set of that title, in the clear.
        let label: Data
        let number: Int
        /// The second number in "set 17 of 300".
        let total: Int
        let id: String
        let pageCount: Int
        let fingerprint: Data
        /// Relative to the batch's folder.
        let output: Data
        let isPNG: Bool
        /// Tells a damaged or replaced output from the one that was written.
        var outputDigest = Data()
        /// Whether a run has come to its end, and so has said to print it.
        var isAnnounced = false

        var setID: SetID { SetID(id) ?? SetID(of: []) }
        var outputPath: Path { Path(bytes: output) }
        /// Whether it was made with its title hidden, as the name of its output shows.
        var isAnonymous: Bool { output.starts(with: "set-\(number.zeroPadded(to: 3)).".utf8) }
    }

    /// One entry of the log.
    struct Change: Codable, Sendable {
        /// Outputs that a run is about to write, which are the batch's own even if it never says more.
        var claimed: [Data] = []
        /// Each takes the place of any set with its key.
        var sets: [Record] = []
        /// Sets that have left the batch, and are still to be announced.
        var replaced: [Record] = []
        var removed: [Record] = []
        /// The SHA-256 of `index.pdf` and of `combined.pdf`, by name, as they were last written.
        var digests: [String: Data] = [:]
    }

    private static let signature = Array("coldpress batch state 1\n".utf8)

    private(set) var claimed: Set<Path> = []
    private(set) var sets: [[UInt8]: Record] = [:]
    private(set) var replaced: [Record] = []
    private(set) var removed: [Record] = []
    private(set) var digests: [String: Data] = [:]
    private let file: Path
    private let key: SealingKey

    var setsByNumber: [Record] { sets.values.sorted { $0.number < $1.number } }

    /// Empty if the folder holds no batch yet.
    init(reading folder: BatchFolder, key: SealingKey) throws {
        file = folder.stateFile
        self.key = key
        guard var rest = try Self.log(at: file) else { return }
        var isFirst = true
        while isFirst || !rest.isEmpty {
            let change = Self.takePayload(from: &rest).flatMap { try? $0.open(with: key.key) }
                .flatMap { try? JSONDecoder().decode(Change.self, from: $0.content) }
            guard let change, change.isSound else {
                // A crash may cut the last entry short. The sets after a bad entry are simply made again.
                if isFirst { throw Self.damaged(file) }
                break
            }
            apply(change)
            isFirst = false
        }
    }

    /// The log's first entry, still sealed. Nil if the folder holds no batch yet.
    static func firstRecord(in folder: BatchFolder) throws -> Payload? {
        var rest = try log(at: folder.stateFile) ?? []
        return takePayload(from: &rest)
    }

    /// Returns once the change is on the disk. The log must have been rewritten since it was read.
    mutating func append(_ change: Change) throws {
        let log = try File(file, flags: O_WRONLY | O_APPEND)
        try log.write(seal(change))
        try log.sync()
        apply(change)
    }

    /// Starts the log anew with one entry, which drops any that a crash cut short.
    func rewrite() throws {
        let all = Change(
            claimed: claimed.map { Data($0.bytes) }, sets: setsByNumber, replaced: replaced, removed: removed,
            digests: digests)
        let first = try seal(all)
        try FileSystem.writeAtomically(
            Self.signature + SetID(of: first).bytes + first, to: file, replacing: true)
    }

    /// Notes that the person has been told what to print and what to destroy.
    mutating func announce(includingRemoved: Bool) throws {
        for key in sets.keys { sets[key]?.isAnnounced = true }
        (replaced, removed) = ([], includingRemoved ? [] : removed)
        claimed = claimed.filter { (try? FileSystem.status(file.parent.parent / $0)) != nil }
        try rewrite()
    }

    private mutating func apply(_ change: Change) {
        claimed.formUnion(change.claimed.map(Path.init(bytes:)))
        for record in change.removed { sets[Array(record.key)] = nil }
        for record in change.sets { sets[Array(record.key)] = record }
        replaced += change.replaced
        removed += change.removed
        digests.merge(change.digests) { $1 }
    }

    private func seal(_ change: Change) throws -> [UInt8] {
        let document = Document(bytes: Array(try JSONEncoder().encode(change)), kind: .file, path: nil)
        return Payload(sealing: try Plaintext(document), with: key).bytes
    }

    private static func log(at file: Path) throws -> ArraySlice<UInt8>? {
        guard try FileSystem.status(file) != nil else { return nil }
        guard let bytes = try File(file).readAll(limit: Limits.documentBytes), bytes.starts(with: signature)
        else {
            throw damaged(file)
        }
        // The first payload's ID stands before it, so that damage is not taken for a wrong password.
        let id = bytes.dropFirst(signature.count).prefix(SetID.size)
        let log = bytes.dropFirst(signature.count + SetID.size)
        var rest = log
        guard takePayload(from: &rest)?.setID.bytes == Array(id) else { throw damaged(file) }
        return log
    }

    private static func takePayload(from rest: inout ArraySlice<UInt8>) -> Payload? {
        var lead = ByteReader(rest.dropFirst(), subject: "The state")
        guard let length = try? Int(lead.integer(UInt32.self)) else { return nil }
        defer { rest = rest.dropFirst(length) }
        return try? Payload(bytes: Array(rest.prefix(length)))
    }

    private static func damaged(_ file: Path) -> ColdpressError {
        ColdpressError(
            .damaged, "\(file) is damaged, or from a later version of coldpress.",
            hint: "The sheets do not depend on it. Begin a new batch in another folder.")
    }
}

extension BatchState.Change {
    /// Without encryption anyone can write a state, and its paths are moved and removed.
    fileprivate var isSound: Bool {
        (sets + replaced + removed).allSatisfy { record in
            let names = record.outputPath.components
            return SetID(record.id) != nil && !record.output.contains(0) && !names.isEmpty
                && !names.contains("..")
                && [record.pageCount, record.number, record.total].allSatisfy((1...1 << 20).contains)
        }
    }
}
