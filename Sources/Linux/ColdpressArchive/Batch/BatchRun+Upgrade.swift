import Foundation

// What a folder with a state of version 1 needs in order to carry on. No set is made again for it.
extension BatchState {
    /// Works out what version 1 did not keep. The disk changes only with the next `rewrite()`, in one step.
    mutating func upgrade(in folder: BatchFolder, key: SealingKey) {
        func modified(_ path: Path) -> Timestamp? { (try? FileSystem.status(path))?.modified }
        var change = Change()
        for var record in setsByNumber {
            let document = folder.document(of: record, key: key)
            record.contentDigest = document.map { Data(sha256($0.bytes)) }
            // Without the set itself, the best evidence is that its output and the state were written after it.
            record.created =
                document?.createdAt
                ?? .latest(of: [modified(folder.path / record.outputPath), modified(folder.stateFile)])
            change.sets.append(record)
        }
        let putAside = (try? FileSystem.names(in: folder.removed)) ?? []
        change.latestRetired = .latest(
            of: (replaced + removed).map { folder.document(of: $0, key: key)?.createdAt }
                + putAside.map { modified(folder.removed / $0) })
        change.isIndexDue = !(replaced + removed).isEmpty || sets.values.contains { !$0.isAnnounced }
        apply(change)
    }
}

extension BatchRun {
    /// Version 1 mirrored an input folder named like the index, or the combined PDF, in that file's place.
    func moveSetsOffPaperwork() throws {
        let misplaced = state.setsByNumber.filter { OutputNames.isPaperwork($0.outputPath.components[0]) }
        guard !misplaced.isEmpty else { return }
        var names = OutputNames(around: state.setsByNumber)
        for var record in misplaced {
            let output = names.assign(
                Path(bytes: record.label).confined, number: record.number, isPNG: record.isPNG, earlier: nil)
            try folder.move(record, to: folder.path / output)
            record.output = Data(output.bytes)
            try state.append(.init(claimed: [record.output], sets: [record]))
        }
    }
}
