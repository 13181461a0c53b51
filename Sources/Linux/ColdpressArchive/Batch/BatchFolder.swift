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
    var own: Path { path / .batchState }
    private var binderFile: Path { own / "binder" }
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

    /// The folder of the batch whose `index.json` this is. Nil for a copy of that file.
    package init?(withIndex index: Path) {
        path = index.parent
        guard holdsBatch, index.isSamePlace(as: self.index) else { return nil }
    }

    /// The record of the paper, which needs no key.
    package func binder() throws -> Binder {
        if let binder = try storedBinder() { return binder }
        guard try BatchLog.Sealed(at: stateFile)?.version ?? .three < .three else { throw lostRecord }
        return try ReleasedBatch(keyless: self).binder(continuing: nil)
    }

    /// Nil if there is no such file, as in the folder of an earlier version.
    func storedBinder() throws -> Binder? {
        guard try FileSystem.status(binderFile) != nil else { return nil }
        guard let binder = try File(binderFile).readAll(limit: Limits.documentBytes).flatMap(Binder.init)
        else {
            throw lostRecord
        }
        return binder
    }

    /// The caller has the `lock()`.
    package func store(_ binder: Binder) throws {
        try FileSystem.writeAtomically(binder.bytes, to: binderFile, replacing: true)
    }

    var lostRecord: ColdpressError {
        ColdpressError(.damaged, .recordLost(own: own))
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
                ? .nameIsReserved(file: file)
                : .pendingAmongInputs(file: file), hint: .chooseAnother(path: path / "pending.pdf"))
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
        throw ColdpressError(.usage, .inputInsideOutput(input: input, path: path))
    }

    /// Makes the folder, and keeps other runs out of it for as long as the result lives.
    package func lock() throws -> FileLock {
        try FileSystem.createFolders(store)
        guard let lock = try FileLock(own / "lock", waiting: false) else {
            throw ColdpressError(.system, .batchInUse(path: path))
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
        try FileSystem.status(aside(record)) == nil ? move(record, to: aside(record)) : discard(record)
    }

    /// Undoes that for a set that is listed again, if its place is still free.
    func bringBack(_ record: BatchState.Record) throws {
        let place = path / record.outputPath
        guard try FileSystem.status(aside(record)) != nil, try FileSystem.status(place) == nil else { return }
        try FileSystem.createFolders(place.parent)
        try FileSystem.rename(aside(record), to: place, replacing: false)
    }

    private func aside(_ record: BatchState.Record) -> Path {
        removed / Path(record.setID.description + (record.isPNG ? "" : ".pdf"))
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
            codes.payload.bytes + codes.filler,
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

    func forgetShards(except sets: some Sequence<SetID>) throws {
        let kept = Set(sets.map { Path($0.description) })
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
