import Foundation

/// What became of each set when a whole stack was restored.
public struct StackReport: Sendable {
    /// A set that is on the disk now.
    public struct Restored: Sendable {
        package let outcome: TreeRestore.Outcome
        package let payload: Payload?
        package let way: WayIn?

        /// The ID on its pages.
        public var setID: SetID { outcome.setID }
        /// The file, or the topmost files and folders of an archive.
        public var files: [URL] {
            outcome.paths.map { URL(filePath: String(decoding: $0.bytes, as: UTF8.self)) }
        }
        /// A newer set that took its name.
        public var supersededBy: SetID? { outcome.supersededBy }
        /// What could not be restored as it was stored.
        public var warnings: [String] { outcome.reports.map(\.description) }
    }

    /// A complete set that was not restored.
    public struct Refusal: Sendable {
        /// The ID on its pages.
        public let setID: SetID
        /// The reason.
        public let error: ColdpressError
    }

    /// In the order of their paths.
    public private(set) var restored: [Restored] = []
    /// The sets that need more codes.
    public let incomplete: [SetStatus]
    /// The sets that a printed index lists, and of which no code was found.
    public let absent: [SetID]
    /// The sets that need another password, more key sheets or consent.
    public private(set) var locked: [Refusal] = []
    /// The sets that are damaged, or could not be written.
    public private(set) var failed: [Refusal] = []

    /// One for each name that sets under different locks wanted. Those that did not get it are marked "disputed".
    public private(set) var clashes: [ColdpressError] = []
    /// The sets that were marked so.
    package private(set) var disputed: [SetID] = []

    package init(
        restoring pile: PileState, only wanted: SetID? = nil, into folder: Path,
        using credentials: Credentials, replacing: Bool
    ) async throws {
        try Task.checkCancellation()
        let sets = pile.sets(wanted)
        let audit = Audit(of: pile)
        absent = wanted == nil ? audit.lacking.map(\.setID) : []
        incomplete = sets.filter { !$0.isComplete }
        var payloads: [Payload] = []
        for set in sets where set.isComplete {
            do { payloads.append(try pile.proof(of: set.id).payload) } catch {
                failed.append(Refusal(setID: set.id, error: error))
            }
        }
        let tree = TreeRestore(into: folder, replacing: replacing)
        var opener = Opener(credentials.trust, pile: pile)
        for payload in opener.inOrder(payloads) {
            do {
                let document = try await opener.open(payload, asking: credentials)
                try tree.add(
                    document, of: payload.setID, openedBy: opener.openings[payload.setID] ?? .unencrypted)
            } catch let error as ColdpressError {
                let refusal = Refusal(setID: payload.setID, error: error)
                [.wrongPassword, .incomplete, .usage].contains(error.kind)
                    ? locked.append(refusal) : failed.append(refusal)
            }
        }
        let sources = Dictionary(uniqueKeysWithValues: payloads.map { ($0.setID, $0) })
        for outcome in try tree.finish(successors: audit.census?.successors ?? [:]) {
            if let error = outcome.error {
                failed.append(Refusal(setID: outcome.setID, error: error))
            } else {
                restored.append(
                    Restored(
                        outcome: outcome, payload: sources[outcome.setID], way: opener.ways[outcome.setID]))
            }
        }
        clashes = tree.clashes.map(\.error)
        disputed = Set(tree.clashes.flatMap(\.disputed)).sorted()
    }
}
