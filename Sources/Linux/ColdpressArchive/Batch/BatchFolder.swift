import Foundation
import Glibc

/// The names in a batch's folder, and what is done to the files behind them.
package struct BatchFolder: Sendable {
    package let path: Path

    package init(path: Path) {
        self.path = path
    }

    package var printedIndex: Path { path / "index.pdf" }
    package var index: Path { path / "index.json" }
    package var combined: Path { path / "combined.pdf" }
    /// Where the outputs of items that are gone are put aside: they may be the last copy.
    package var removed: Path { own / "removed" }
    var paperwork: [Path] { [printedIndex, index, combined] }
    var stateFile: Path { own / "state" }
    var confirmed: Path { own / "confirmed" }
    var successionFile: Path { own / "succession.json" }
    private var own: Path { path / .batchState }
    private var store: Path { own / "sets" }

    package var holdsBatch: Bool { (try? FileSystem.status(stateFile)) != nil }

    /// The paper of the last run that came to its end.
    package var paper: Paper? { (try? BatchIndex(reading: File(index))).flatMap { Paper(name: $0.paper) } }

    /// The options, with that run's choice of what becomes of names unless they make their own.
    func rememberingNames(in options: Batch.Options) -> Batch.Options {
        guard options.remembersNames, !options.sheets.hidesTitle, !options.sheets.printsNames,
            let last = try? BatchIndex(reading: File(index))
        else { return options }
        var options = options
        options.sheets.hidesTitle = last.hidesTitles
        options.sheets.printsNames = !last.hidesTitles && last.printsNames != false
        return options
    }

    /// The folder of the batch whose `index.json` this is. Throws unless it can take a confirmation.
    package init(toConfirm index: Path) throws {
        path = index.parent
        guard holdsBatch, index.isSamePlace(as: self.index) else {
            throw ColdpressError(
                .usage, "\(index) is not in a batch's folder, so there is nowhere to note what is on paper.",
                hint: "Give the index.json that lies beside the sets, not a copy.")
        }
        try FileSystem.checkWritable(own)
    }

    /// Throws if a file for the pending sets would take the place of one of the batch's own, or become an input.
    package func checkApart(pending file: Path, inputs: [Path]) throws {
        func lies(in folder: Path) -> Bool {
            guard let place = try? FileSystem.resolve(folder).components else {
                return file.parent.components == folder.components
            }
            return (try? FileSystem.resolve(file.parent))?.components.starts(with: place) == true
        }
        let isReserved =
            lies(in: own) || paperwork.contains(where: file.isSamePlace) || OutputNames.isOutput(file)
        guard lies(in: path) ? isReserved : inputs.contains(where: lies) else { return }
        throw ColdpressError(
            .usage,
            lies(in: path)
                ? "\(file) is a name that the batch keeps for itself."
                : "\(file) would lie among the inputs, and so be backed up by the next run.",
            hint: "Choose another, such as \(path / "pending.pdf").")
    }

    /// Throws now, before a password is asked for, what writing would throw later.
    func check(_ options: Batch.Options) throws {
        try FileSystem.checkWritable(path)
        guard FileSystem.isFolder(path) else { return }
        let replacing = holdsBatch || options.replacesOtherFiles
        // A folder in such a place may hold the batch's own sets, which the run moves away.
        for file in paperwork where !(holdsBatch && FileSystem.isFolder(file)) {
            try FileSystem.checkOutput(file, replacing: replacing)
        }
    }

    func checkApart(from inputs: [Path]) throws {
        guard let place = try? FileSystem.resolve(path).components,
            let input = inputs.first(where: {
                (try? FileSystem.resolve($0))?.components.starts(with: place) == true
            })
        else { return }
        throw ColdpressError(
            .usage, "The input \(input) is, or is inside, the output folder \(path).",
            hint: "Give the batch a folder of its own.")
    }

    /// Makes the folder, and keeps other runs out of it for as long as the result lives.
    ///
    /// The lock is on a regular file, since one on a folder reaches no other NFS client or FUSE mount.
    func lock() throws -> File {
        try FileSystem.createFolders(store)
        let lock = try File(own / "lock", flags: O_RDWR | O_CREAT)
        do {
            try systemCall("lock \(path)") { flock(lock.descriptor, LOCK_EX | LOCK_NB) }
        } catch {
            guard error.systemCode == EWOULDBLOCK else { throw error }
            throw ColdpressError(
                .system, "Another batch is being written to \(path).", hint: "Wait for it to end.")
        }
        return lock
    }

    func output(_ relative: Path, isPNG: Bool, replacing: Bool) -> SheetOutput {
        SheetOutput(isPNG ? .pages(path / relative) : .pdf(path / relative), replacing: replacing)
    }

    /// The SHA-256 of the SHA-256 of each of a set's files.
    func digest(of record: BatchState.Record) throws -> Data {
        Data(sha256(try files(of: record).flatMap(Self.digest(ofFile:))))
    }

    static func digest(ofFile path: Path) throws -> Data {
        Data(sha256(try File(path).readAll(limit: .max) ?? []))
    }

    func isIntact(_ record: BatchState.Record) -> Bool {
        (try? digest(of: record)) == record.outputDigest
    }

    /// Removes an output that one under another name has replaced, unless someone has changed it.
    func discard(_ record: BatchState.Record) throws {
        guard isIntact(record) else { return }
        for file in files(of: record) { try FileSystem.remove(file) }
        if record.isPNG { try? FileSystem.remove(path / record.outputPath) }
        removeEmptyFolders(above: record.outputPath)
    }

    func putAside(_ record: BatchState.Record) throws {
        try move(record, to: removed / Path(record.setID.description + (record.isPNG ? "" : ".pdf")))
    }

    /// Gives up a state that cannot be read. All that the index lists is put aside, in the folder that is returned.
    func abandonState() throws -> Path {
        let place = removed / Path("batch-\(Random.bytes(4).hex)")
        let listed = (try? BatchIndex(reading: File(index)))?.files.values.sorted() ?? []
        // The index goes last, so that a run which is cut off here can be taken up again.
        let outputs = listed.filter { $0.confined == $0 && OutputNames.isOutput($0) }
        for name in outputs + [combined, printedIndex, index].map(\.name)
        where try FileSystem.status(path / name, followingLinks: false) != nil {
            try FileSystem.createFolders((place / name).parent)
            try FileSystem.rename(path / name, to: place / name, replacing: false)
            removeEmptyFolders(above: name)
        }
        try FileSystem.remove(stateFile)
        return place
    }

    /// Moves a set's output, if it is there. Nothing is replaced.
    func move(_ record: BatchState.Record, to target: Path) throws {
        if try FileSystem.status(path / record.outputPath) != nil {
            try FileSystem.createFolders(target.parent)
            try FileSystem.rename(path / record.outputPath, to: target, replacing: false)
            try FileSystem.syncFolder(target.parent)
        }
        removeEmptyFolders(above: record.outputPath)
    }

    /// Removes the temporary files of a run that was killed.
    func removeLeftovers(beside outputs: Set<Path>) {
        for folder in Set(outputs.flatMap { [path / $0, (path / $0).parent] } + [path, own]) {
            for name in (try? FileSystem.names(in: folder)) ?? []
            where name.matches(pattern: ".coldpress-*.part") {
                try? FileSystem.removeTree(folder / name)
            }
        }
    }

    private func files(of record: BatchState.Record) -> [Path] {
        output(record.outputPath, isPNG: record.isPNG, replacing: false).files(pageCount: record.pageCount)
    }

    private func removeEmptyFolders(above relative: Path) {
        var folder = relative.parent
        while folder != ".", (path / folder).withCString({ rmdir($0) }) == 0 { folder = folder.parent }
    }
}

// The store holds each set's data shards, from which the very same codes can be drawn again.
extension BatchFolder {
    func keep(_ codes: CodeSet) throws {
        try FileSystem.writeAtomically(
            Array(codes.shards.prefix(codes.cut.dataCodes).joined()),
            to: store / Path(codes.setID.description),
            replacing: true)
    }

    /// A set's pages, as they were first made. Nil if its shards are lost or damaged.
    func backup(of record: BatchState.Record, options: SheetOptions) -> Backup? {
        let setID = record.setID
        guard let (payload, filler) = shards(of: record),
            let (grid, cut) = try? options.layout(payloadLength: payload.bytes.count),
            payload.bytes.count + filler.count == cut.dataCodes * cut.shardLength
        else { return nil }
        return try? Backup(
            CodeSet(payload, cut: cut, filler: filler), grid: grid, title: record.printedTitle(options),
            options: options,
            madeOn: Date().isoDay, position: (record.number, record.total)
        ) { $0.setID == setID }
    }

    /// What a set holds. Nil if its shards are lost or damaged.
    func document(of record: BatchState.Record, key: SealingKey) -> Document? {
        try? shards(of: record)?.payload.open(with: key.key)
    }

    func hasShards(of record: BatchState.Record) -> Bool {
        (try? FileSystem.status(store / Path(record.setID.description))) != nil
    }

    func forgetShards(except records: [BatchState.Record]) throws {
        let kept = Set(records.map { Path($0.setID.description) })
        for name in try FileSystem.names(in: store) where !kept.contains(name) {
            try FileSystem.remove(store / name)
        }
    }

    private func shards(of record: BatchState.Record) -> (payload: Payload, filler: [UInt8])? {
        guard
            let data = try? File(store / Path(record.setID.description)).readAll(
                limit: 2 * Limits.documentBytes),
            let length = Payload.length(atStartOf: data),
            let payload = try? Payload(bytes: Array(data[..<length])), payload.setID == record.setID
        else { return nil }
        return (payload, Array(data[length...]))
    }
}
