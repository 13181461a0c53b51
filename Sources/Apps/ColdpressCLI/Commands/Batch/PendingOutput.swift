/// Where `--pending` and `--print` send the index and the pending sets of a batch.
struct PendingOutput {
    let output: SheetOutput

    /// Nil unless they are asked for. Throws now, before a password is asked for, what writing would throw later.
    init?(_ invocation: Invocation, of folder: BatchFolder) throws {
        guard invocation.has(.pending) || invocation.has(.print), !invocation.has(.dryRun) else { return nil }
        var destination = SheetOutput.Destination.nowhere
        if let stream = invocation.path(.pending)?.outputStream {
            destination = .stream(stream)
        } else if let path = invocation.path(.pending) {
            guard path.string.lowercased().hasSuffix(".pdf") else {
                throw invocation.usageError(.pendingNeedsPDF(path: path))
            }
            try folder.checkApart(pending: path, inputs: invocation.paths.filter(FileSystem.isFolder))
            try invocation.refuseOverwritingInput(path)
            destination = .pdf(path)
        }
        output = SheetOutput(destination, replacing: invocation.has(.force), printer: invocation.printer)
        // The batch's own folder may have yet to be made.
        let isAhead =
            invocation.path(.pending)?.parent.components == folder.path.components
            && !FileSystem.isFolder(folder.path)
        try isAhead ? invocation.printer?.check() : output.check()
    }

    /// A file is always written, so that none from an earlier run can pass for it. Paper is not spent on nothing new.
    func deliver(_ printout: Printout, hasNews: Bool, handOver: () throws -> Void) async throws {
        if case .nowhere = output.destination {
            guard hasNews else { return }
            try await output.writeShowingProgress(printout)
            try handOver()
        } else {
            try await output.stageShowingProgress(printout).commit(beforePrinting: handOver)
        }
    }
}
