extension Option {
    static let into = Option(
        "into", .folder("DIR"), excludes: ["output"],
        help: "Restore every set into DIR, under its stored path")
    static let only = Option(
        "only", .text("GLOB"), isRepeatable: true,
        help: "Restore only the files whose name, path or folder matches; may be repeated")
    fileprivate static let list = Option(
        "list", excludes: ["output", "into"], help: "Name the files that the sets hold; write nothing")
}

extension Command {
    static let restore = Command(
        name: "restore",
        summary: "Get documents back from photos or scans of their pages",
        usage: ["SOURCE... [--only GLOB] [-o FILE | --into DIR]", "SOURCE... --list"],
        details: """
            A SOURCE is a picture, a PDF, a text file of scanned or typed codes, a folder of any of these, or - \
            for standard input. The order does not matter, and neither do repeats or other pictures.

            With neither -o nor --into, one document goes to the current folder and several go to a new one. \
            When codes are missing, nothing is written, and the report says which pages to photograph.

            A folder is unpacked, all or nothing; -o gives its tar archive instead. --into restores every set \
            that it can, and reports the others as incomplete or locked.

            --only takes part of a folder or a binder, into the current folder. With -o, just one file may match.
            """,
        operands: .inputs("SOURCE"),
        options: [
            Option(
                "output", .output("FILE"), short: "o",
                help: "Write one document to FILE, or - for standard output"),
            .into, .only, .list, .set, .reader, .passwordFile, .shareFile, .identity,
            Option.noEncrypt.described("Open sheets that were made without encryption"),
        ],
        examples: [
            Example("coldpress restore ~/Pictures/sheets/", "Restore under the stored name"),
            Example(
                "zbarcam --nodbus --raw | coldpress restore - -o keys.txt",
                "Scan with a webcam, until there is enough"
            ),
            Example("coldpress restore stack.pdf --into archive/", "Restore every set in a scanned stack"),
            Example(
                "coldpress restore photos/ --only '*.csv' -o -", "Show one file, and leave nothing behind"),
        ],
        run: runRestore)
}

private func runRestore(_ invocation: Invocation) async throws {
    let output = invocation.path(.output)
    let folder = invocation.path(.into) ?? (invocation.has(.only) && output == nil ? "." : nil)
    let takesAll = folder != nil || invocation.has(.only) || invocation.has(.list)
    if let output, output.outputStream == nil {
        guard !output.endsInSlash, !FileSystem.isFolder(output) else {
            throw ColdpressError(.usage, .outputIsFolder(output: output))
        }
        try invocation.refuseOverwritingInput(output)
        try FileSystem.checkOutput(output, replacing: invocation.has(.force))
    } else if output == nil, !invocation.has(.list) {
        try FileSystem.checkWritable(folder ?? ".")
    }
    let credentials = try invocation.credentials()

    let gathering = try await Gathering(invocation, until: takesAll && !invocation.has(.set) ? .end : .oneSet)
    if invocation.has(.list) { return try await gathering.list(using: credentials) }
    if let output, invocation.has(.only) {
        return try await gathering.restorePart(to: output, using: credentials)
    }
    if folder != nil || (output == nil && gathering.sets.count(where: \.isComplete) > 1) {
        return try await gathering.restoreStack(into: folder, using: credentials)
    }
    guard let id = try gathering.chooseSet() else { return }
    // A version that is known to be old does not take the plain name.
    if output == nil, gathering.audit.census?.successors[id] != nil {
        return try await gathering.restoreStack(into: ".", using: credentials)
    }
    let (document, way) = try await gathering.pile.restore(id, using: credentials)
    let payload = try gathering.pile.proof(of: id).payload
    Console.clearLive()
    let restored = try document.restore(from: payload, by: way, to: output, for: invocation)
    gathering.audit.showAfterRestoring(for: invocation, besides: [])

    if output == nil {
        gathering.explainShortage()
    } else {
        for other in gathering.sets where !other.isComplete {
            Console.warn(.passedOverSet(headline: other.headline))
        }
    }
    try invocation.answer(gathering.json(restored: [restored]))
}

private typealias Place = (name: String, paths: [Path], reports: [FileReport])

private func put(_ document: Document, at output: Path?, replacing: Bool) throws -> Place {
    if let stream = output?.outputStream {
        try document.write(toStream: stream, called: .theDocument)
        return (stream.name, [], [])
    }
    if output == nil, document.kind == .folder {
        let (paths, reports) = try FolderArchive.unpack(document.bytes, into: ".", replacing: replacing)
        return (paths.map(\.description).listed(), paths, reports)
    }
    if let output {
        return (output.description, [output], try document.write(to: output, replacing: replacing))
    }
    do {
        let (path, reports) = try document.write(asFileIn: ".", replacing: replacing)
        return (path.description, [path], reports)
    } catch let error as ColdpressError where error.kind == .exists {
        throw ColdpressError(.exists, saying: error.message, hint: .restoreElsewhere)
    }
}

extension WayIn {
    /// Says what opened a set and what that proves, where there is anything to doubt.
    func tell(of payload: Payload) {
        // The program opens an unencrypted set only once it has been told to.
        if let caveat, self != .unencrypted {
            Console.warn(
                .caveat(set: payload.setID, caveat: caveat, isAge: self == .identity, digest: payload.digest))
        } else if payload.keySource.hasLocks {
            Console.note(.openedWithPassword(set: payload.setID))
        }
    }
}

extension Document {
    /// Writes it to `output`, or else under its own name, and says so. Returns that as JSON.
    func restore(from payload: Payload, by way: WayIn?, to output: Path?, for invocation: Invocation) throws
        -> JSON
    {
        let place = try put(self, at: output, replacing: invocation.has(.force))
        let named = title.isEmpty ? "" : "\(title.quoted), "
        Console.note(.restoredTo(title: named, bytes: bytes.count, name: place.name))
        for report in place.reports { Console.warn(report.description) }
        if reducedCopies > 0 { Console.warn(.holdsReducedCopies(count: reducedCopies)) }
        way?.tell(of: payload)
        return json(
            set: payload.setID, payload: payload, way: way, paths: place.paths, reports: place.reports)
    }

    /// Writes the content to an open file. A terminal is given plain text only.
    func write(toStream stream: File, called subject: String) throws {
        guard !stream.isTerminal || isSafeToShow else {
            throw ColdpressError(.usage, .documentNotPlainText(subject: subject))
        }
        try stream.write(bytes)
        if stream.isTerminal, bytes.last != UInt8(ascii: "\n") { Console.say("") }
    }

    /// A restored document, as JSON. `paths` is where it was written.
    func json(set: SetID, payload: Payload?, way: WayIn?, paths: [Path], reports: [FileReport]) -> JSON {
        let reports = reports.map { $0.json.merging(["change": $0.alteration?.name, "stored": $0.stored]) }
        return [
            "set": set.description, "title": title, "name": name, "kind": kind.description,
            "bytes": bytes.count,
            "reduced_copies": reducedCopies, "backed_up": backedUp, "path": paths.first, "paths": paths,
            "reports": reports,
            "key": payload?.keySource.name, "opened_with": way?.rawValue, "payload_sha256": payload?.digest,
        ]
    }
}
