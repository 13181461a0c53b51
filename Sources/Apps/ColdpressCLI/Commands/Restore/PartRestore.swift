/// `restore --list`, and `restore --only` with `-o`: they look into every set, and write one file at most.
extension Gathering {
    /// A file or a link, and the set that it is in.
    private struct Found {
        let entry: Archive.Entry
        let size: Int
        let payload: Payload
        let way: WayIn
        let isOld: Bool
        /// Kept only if it may be written.
        let document: Document?
    }

    func list(using credentials: Credentials) async throws {
        let (found, report) = try await find(using: credentials, keepsContent: false)
        if !invocation.has(.json), !found.isEmpty {
            let lines = found.map { file in
                let size = file.size.grouped.rightAligned(in: 11)
                let remark = file.isOld ? "  " + String.listedAsOld : ""
                return "\(file.payload.setID)  \(size)  \(file.entry.path)\(remark)"
            }
            try Console.output(lines.joined(separator: "\n"))
        }
        var told = Set<SetID>()
        for file in found where told.insert(file.payload.setID).inserted && file.way != .password {
            file.way.tell(of: file.payload)
        }
        let files = found.map { file -> JSON in
            [
                "set": file.payload.setID.description, "name": file.entry.path, "bytes": file.size,
                "kind": file.entry.kind == .file ? "file" : "link", "superseded": file.isOld,
                "opened_with": file.way.rawValue,
            ]
        }
        try account(for: report, done: found.count, json: json(restored: []).merging(["listed": files]))
    }

    /// The one file that matches. A version that the index calls old counts only if there is no other.
    func restorePart(to output: Path, using credentials: Credentials) async throws {
        let (found, report) = try await find(using: credentials, keepsContent: true)
        let files = found.filter { $0.entry.kind == .file }
        let matches = files.allSatisfy(\.isOld) ? files : files.filter { !$0.isOld }
        guard matches.count <= 1 else {
            let names = matches.prefix(5).map { "\($0.entry.path) (\($0.payload.setID))" }
            throw ColdpressError(
                .usage, .severalMatch(count: matches.count, names: names.joined(separator: ", ")))
        }
        var restored: [JSON] = []
        if let file = matches.first, let document = file.document {
            restored = [try document.restore(from: file.payload, by: file.way, to: output, for: invocation)]
        }
        try account(for: report, done: restored.count, json: json(restored: restored))
    }

    private func find(using credentials: Credentials, keepsContent: Bool) async throws -> (
        [Found], StackReport
    ) {
        var found: [Found] = []
        let report = try await StackReport(opening: pile, only: wanted, using: credentials) {
            document, payload, opening in
            for part in try document.keeping(invocation.strings(.only))?.parts() ?? [] {
                guard part.entry.kind != .folder, part.entry.kind != .special else { continue }
                let file = Document(
                    bytes: part.content, kind: .file, path: part.entry.path, mode: part.entry.mode,
                    modifiedAt: part.entry.modified, createdAt: document.createdAt)
                found.append(
                    Found(
                        entry: part.entry, size: part.content.count, payload: payload, way: opening.way,
                        isOld: !audit.counts(payload.setID), document: keepsContent ? file : nil))
            }
        }
        Console.clearLive()
        return (
            found.sorted { ($0.entry.path, $0.payload.setID) < ($1.entry.path, $1.payload.setID) }, report
        )
    }
}
