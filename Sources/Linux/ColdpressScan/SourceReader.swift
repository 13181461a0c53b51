/// Reads the codes in pictures, PDFs, text files and folders of them.
package struct SourceReader: Sendable {
    package enum ReaderChoice: String, Sendable, CaseIterable {
        /// Our own reader, then zbar where that may have missed something.
        case auto
        case own, zbar
    }

    /// Memory that each job may give to a picture. Larger pictures take the share of several.
    private static let bytesPerJob = 150 << 20

    private let reader: ReaderChoice
    private let pdfResolution: Int?
    private let keepsPreviews: Bool

    /// - Parameters:
    ///   - reader: Which readers look at pictures.
    ///   - pdfResolution: Dots an inch at which to draw PDF pages. Without it, each page's images decide.
    ///   - keepsPreviews: Whether each picture's scan carries a small copy of the picture.
    package init(reader: ReaderChoice = .auto, pdfResolution: Int? = nil, keepsPreviews: Bool = false) {
        (self.reader, self.pdfResolution, self.keepsPreviews) = (reader, pdfResolution, keepsPreviews)
    }

    /// Hands over what each source holds, in order. Pictures are read on all cores, a few at a time.
    ///
    /// Only cancellation and `each` make this throw: a file that cannot be read is a finding.
    package func read(
        _ sources: [Source], isolation: isolated (any Actor)? = #isolation,
        each: (Finding) async throws -> Void
    ) async throws {
        let gate = MemoryGate(budget: Self.bytesPerJob * min(max(1, Parallel.jobs), 1024))
        let jobs = FolderWalk(sources).lazy.flatMap { Job.all(in: $0, pdfResolution: pdfResolution) }
        try await Parallel.stream(jobs) { job in
            try await run(job, isOnlySource: sources.count == 1, gate: gate)
        } consume: {
            try await each($0)
        }
    }

    /// Reads a picture that is already in memory, on all cores.
    package func read(_ image: GrayImage, name: String = "the picture") -> PictureScan {
        read(Pixels(image: image), orientation: .upright, name: name, page: nil, jobs: Parallel.jobs)
    }

    private func run(_ job: Job, isOnlySource: Bool, gate: MemoryGate) async throws -> Finding {
        do {
            switch job {
            case .unreadable(let name, let error):
                return .unreadable(name, error)
            case .text(let name, let lines):
                return .text(name, lines: try lines())
            case .picture(let name, let page, let isAlone, let open):
                let jobs = isAlone && isOnlySource ? Parallel.jobs : 1
                let picture = try open()
                let scan = try await read(picture, name: name, page: page, jobs: jobs, gate: gate)
                guard !scan.unread.isEmpty || PageView.all(in: scan).contains(where: { !$0.gaps.isEmpty }),
                    let finer = picture.finer,
                    let second = try? await read(finer, name: name, page: page, jobs: jobs, gate: gate)
                else { return .picture(scan) }
                return .picture(second.codes.count > scan.codes.count ? second : scan)
            }
        } catch {
            try Task.checkCancellation()
            return .unreadable(job.name, ColdpressError(error, reading: job.name))
        }
    }

    private func read(_ picture: any Picture, name: String, page: Int?, jobs: Int, gate: MemoryGate)
        async throws
        -> PictureScan
    {
        // The readers' smaller copies and marks take about as much again as the pixels.
        let bytes = picture.size.pixels + max(picture.workingBytes, picture.size.pixels)
        await gate.enter(bytes)
        do {
            try Task.checkCancellation()
            let pixels = try picture.decode()
            var scan = read(
                pixels, orientation: picture.orientation, name: name, page: page, jobs: jobs)
            scan.isOwnFile = picture.isOwnFile(pixels.image, codes: scan.codes)
            await gate.leave(bytes)
            return scan
        } catch {
            await gate.leave(bytes)
            throw error
        }
    }

    private func read(_ pixels: Pixels, orientation: Orientation, name: String, page: Int?, jobs: Int)
        -> PictureScan
    {
        let zbar: PictureScan.SecondReader = { ZBar.codes(in: $0, besides: $1) }
        return Parallel.lend(jobs: jobs) { runner in
            PictureScan(
                pixels, orientation: orientation, source: name, page: page,
                runner: reader == .zbar ? nil : runner,
                secondReader: reader == .own ? nil : zbar, keepsPreview: keepsPreviews)
        }
    }
}

extension SourceReader {
    /// The same, for a caller that keeps no pile: a code that no one picture gives may come with a later one.
    package func readTogether(
        _ sources: [Source], isolation: isolated (any Actor)? = #isolation,
        each: (Finding) async throws -> Void
    ) async throws {
        var unread = UnreadCodes()
        try await read(sources) { finding in
            guard case .picture(var scan) = finding else { return try await each(finding) }
            Parallel.lend { unread.complete(&scan, runner: $0) }
            try await each(.picture(scan))
        }
    }
}
