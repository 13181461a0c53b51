/// The dates that new sets must come after. A restore gives a path to the set with the latest date, and the clock
/// may have been set back since that was made.
struct SetDates {
    /// The latest date of a set with this path, and of a set with a path below it.
    private var at: [Path: Timestamp] = [:]
    private var below: [Path: Timestamp] = [:]
    private let retired: Timestamp?

    init(_ state: BatchState) {
        retired = state.latestRetired
        for record in state.records.values {
            let path = Path(bytes: record.path)
            at[path] = .latest(of: [at[path], record.created])
            for folder in path.withFoldersAbove.dropLast() {
                below[folder] = .latest(of: [below[folder], record.created])
            }
        }
    }

    /// The latest date among the sets that may compete with a new one for `path`. Nil if there are none.
    func latestRival(for path: Path) -> Timestamp? {
        .latest(of: [retired, at[path], below[path]] + path.withFoldersAbove.dropLast().map { at[$0] })
    }

}

extension Timestamp: Codable {
    private enum Key: CodingKey { case seconds, nanoseconds }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: Key.self)
        try self.init(
            seconds: fields.decode(Int64.self, forKey: .seconds),
            nanoseconds: fields.decode(UInt32.self, forKey: .nanoseconds))
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: Key.self)
        try fields.encode(seconds, forKey: .seconds)
        try fields.encode(nanoseconds, forKey: .nanoseconds)
    }

    static func latest(of times: [Timestamp?]) -> Timestamp? { times.compactMap(\.self).max() }
}

extension BackupPlan {
    /// This plan or, unless its date is later than `rival` already, one dated a nanosecond after that.
    func dated(after rival: Timestamp?) throws -> BackupPlan {
        guard let rival, rival.seconds < .max, document.createdAt ?? rival <= rival else { return self }
        return try BackupPlan(document, options: options, now: rival.next)
    }
}
