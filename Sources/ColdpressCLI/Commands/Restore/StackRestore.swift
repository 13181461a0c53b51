import ColdpressKit

/// `restore --into`: restores every set that it can, and then accounts for all the others.
struct StackRestore {
    private typealias Refusal = (id: SetID, error: ColdpressError)

    private let gathering: Gathering
    private let folder: Path
    private var restored: [TreeRestore.Outcome] = []
    private var keys: [SetID: KeySource] = [:]
    private var locked: [Refusal] = []
    private var failed: [Refusal] = []

    private var invocation: Invocation { gathering.invocation }

    /// Without a `folder`, the documents go to a new one.
    init(_ gathering: Gathering, into folder: Path?) throws {
        self.gathering = gathering
        self.folder = try folder ?? Self.unusedFolder()
    }

    mutating func run(credentials: Credentials) async throws {
        let tree = TreeRestore(into: folder, replacing: invocation.has(.force))
        try await open(with: Unlocker(credentials, pile: gathering.pile), into: tree)
        for outcome in try tree.finish() {
            if let error = outcome.error {
                failed.append((outcome.setID, error))
            } else {
                restored.append(outcome)
            }
        }
        Console.clearLive()
        try report()
    }

    private mutating func open(with unlocker: Unlocker, into tree: TreeRestore) async throws {
        var unlocker = unlocker
        var payloads: [Payload] = []
        for set in gathering.sets where set.isComplete {
            do {
                payloads.append(try gathering.pile.payload(of: set.id))
            } catch let error as ColdpressError {
                failed.append((set.id, error))
            }
        }
        // Password sets first: once a password is in use, no other kind of set is trusted.
        for payload in payloads.filter(\.keySource.needsPassword)
            + payloads.filter({ !$0.keySource.needsPassword })
        {
            keys[payload.setID] = payload.keySource
            do {
                try await tree.add(unlocker.open(payload), of: payload.setID)
            } catch let error as ColdpressError where ExitStatus(error.kind) == .failed {
                failed.append((payload.setID, error))
            } catch let error as ColdpressError {
                locked.append((payload.setID, error))
            }
        }
    }

    private func report() throws {
        for outcome in restored {
            let place = outcome.paths.map(\.description).listed()
            Console.note(
                "Set \(outcome.setID): \(outcome.wasPresent ? "already at" : "restored to") \(place)")
            if let newer = outcome.supersededBy {
                Console.warn(
                    "\(place) is from an older backup: set \(newer) is a newer one of the same name.")
            }
            for report in outcome.reports { Console.warn(report.description) }
            keys[outcome.setID]?.warnIfUnproven(set: outcome.setID)
        }
        for (id, error) in failed {
            invocation.report(
                ColdpressError(error.kind, "Set \(id) was not restored. \(error.message)", hint: error.hint))
        }
        reportLocked()
        gathering.explainShortage()
        let incomplete = gathering.sets.filter { !$0.isComplete }.map(\.id.description)
        let counts = [
            (restored.count, "restored"), (incomplete.count, "incomplete"), (locked.count, "locked"),
            (failed.count, "failed"),
        ]
        .filter { $0.0 > 0 }.map { "\($0.0.grouped) \($0.1)" }
        if !counts.isEmpty { Console.note("Of \(gathering.sets.count.counting("set")): \(counts.listed()).") }

        let json = { (refusal: Refusal) -> JSON in ["set": refusal.id.description, "error": refusal.error] }
        let others: JSON = ["incomplete": incomplete, "locked": locked.map(json), "failed": failed.map(json)]
        try invocation.answer(
            gathering.json(restored: restored.map { $0.json(key: keys[$0.setID]) }).merging(others))
    }

    /// A whole batch may be locked for one reason, which is then given once.
    private func reportLocked() {
        var explained: Set<String?> = []
        for (id, error) in locked {
            Console.say(
                "Set \(id): locked\(error.kind == .wrongPassword ? " by another password or key" : "")")
        }
        for (_, error) in locked where explained.insert(error.hint).inserted { invocation.report(error) }
    }

    private static func unusedFolder() throws -> Path {
        let stem = Path("restored-\(Timestamp.now.date.isoDay)")
        var (folder, number) = (stem, 1)
        while try FileSystem.status(folder, followingLinks: false) != nil {
            number += 1
            folder = stem.adding(suffix: "-\(number)")
        }
        return folder
    }
}

extension TreeRestore.Outcome {
    fileprivate func json(key: KeySource?) -> JSON {
        details.json(set: setID, key: key, paths: paths, reports: reports).merging([
            "bytes": size, "already_there": wasPresent, "superseded_by": supersededBy?.description,
        ])
    }
}
