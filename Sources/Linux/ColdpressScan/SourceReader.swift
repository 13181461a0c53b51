/// Reads the codes in pictures, PDFs, films, text files, and folders and ZIP archives of them.
package struct SourceReader: Sendable {
    package enum ReaderChoice: String, Sendable, CaseIterable {
        /// Our own reader, then zbar where that may have missed something.
        case auto
        case own, zbar
    }

    /// Memory that each job may give to a picture. Larger pictures take the share of several.
    private static let bytesPerJob = 150 << 20

    /// A live film is left only when it has brought no new code for this long, so that the second set in a
    /// piped file is not overlooked.
    private static let grace = Duration.seconds(1)
    /// Of the frames of one film that cannot be decoded, no more than this many are told of.
    private static let mostBadFrames = 3

    private enum Outcome: Sendable {
        case findings([Finding])
        case film(name: String, open: @Sendable () throws -> any Film)
    }

    private let reader: ReaderChoice
    private let keepsPreviews: Bool

    /// - Parameters:
    ///   - reader: Which readers look at pictures.
    ///   - keepsPreviews: Whether each picture's scan carries a small copy of the picture.
    package init(reader: ReaderChoice = .auto, keepsPreviews: Bool = false) {
        (self.reader, self.keepsPreviews) = (reader, keepsPreviews)
    }

    /// Hands over what each source holds, in order. Pictures are read on all cores, a few at a time.
    ///
    /// Only cancellation and `each` make this throw: a file that cannot be read is a finding. Frames on a pipe
    /// may never end, so `isEnough` is asked whenever they have brought nothing new for a while.
    package func read(
        _ sources: [Source], isolation: isolated (any Actor)? = #isolation,
        each: (Finding) async throws -> Void, until isEnough: () -> Bool = { false }
    ) async throws {
        let gate = MemoryGate(budget: Self.bytesPerJob * min(max(1, Parallel.jobs), 1024))
        let jobs = FolderWalk(sources).lazy.flatMap { Job.all(in: $0) }
        try await Parallel.stream(jobs) { job in
            try await run(job, isOnlySource: sources.count == 1, gate: gate)
        } consume: { outcome in
            switch outcome {
            case .findings(let findings): for finding in findings { try await each(finding) }
            case .film(let name, let open):
                try await read(film: open, name: name, until: isEnough, each: each)
            }
        }
    }

    private func read(
        film open: () throws -> any Film, name: String, isolation: isolated (any Actor)? = #isolation,
        until isEnough: () -> Bool, each: (Finding) async throws -> Void
    ) async throws {
        var opened = Result { try open() as (any Film)? }
        while case .success(let film?) = opened {
            guard let (frames, failure) = try await play(film, name: name, until: isEnough, each: each) else {
                return
            }
            opened = Result { frames.hasGivenAll && failure == nil ? nil : try film.inFull() }
            guard case .success(nil) = opened else { continue }
            if let scan = frames.explanation { try await each(.picture(scan)) }
            if let failure { opened = .failure(failure) }
        }
        if case .failure(let error) = opened {
            try await each(.unreadable(name, ColdpressError(error, reading: name)))
        }
    }

    /// Reads a film to its end, or to the failure that ends it. Nil if the caller had enough before that.
    private func play(
        _ film: any Film, name: String, isolation: isolated (any Actor)? = #isolation,
        until isEnough: () -> Bool, each: (Finding) async throws -> Void
    ) async throws -> (frames: FilmReader, failure: ColdpressError?)? {
        // A later frame is a cheaper second opinion than zbar's.
        let single = SourceReader(reader: reader == .auto ? .own : reader, keepsPreviews: keepsPreviews)
        var frames = FilmReader(sampleRate: film.sampleRate) {
            single.read($0, orientation: $1, name: name, page: $2, jobs: Parallel.jobs)
        }
        var (failure, badFrames, lastAsked): (ColdpressError?, Int, ContinuousClock.Instant?) = (nil, 0, nil)
        while true {
            try Task.checkCancellation()
            let hasPaused = film.isLive && !film.hasFrame(within: Self.grace)
            if hasPaused { for scan in frames.flush() { try await each(.picture(scan)) } }
            if film.isLive,
                hasPaused || .now - max(frames.lastNews, lastAsked ?? frames.lastNews) > Self.grace
            {
                if isEnough() { return nil }
                lastAsked = .now
            }
            if hasPaused { continue }
            let next = Result { try film.next() }
            if case .failure(let error) = next { failure = ColdpressError(error, reading: name) }
            guard case .success(let frame?) = next else { break }
            switch frame {
            case .success(let shot): for scan in frames.add(shot) { try await each(.picture(scan)) }
            case .failure(let error):
                frames.skip()
                badFrames += 1
                if badFrames <= Self.mostBadFrames { try await each(.unreadable(name, error)) }
            }
        }
        for scan in frames.flush() { try await each(.picture(scan)) }
        if failure == nil, frames.count == 0 {
            failure = .damaged(name, format: "a video", reason: .hasNoFrames)
        }
        return (frames, failure)
    }

    /// Reads a picture that is already in memory, on all cores.
    package func read(_ image: GrayImage, name: String = "the picture") -> PictureScan {
        read(Pixels(image: image), orientation: .upright, name: name, page: nil, jobs: Parallel.jobs)
    }

    private func run(_ job: Job, isOnlySource: Bool, gate: MemoryGate) async throws -> Outcome {
        do {
            switch job {
            case .unreadable(let name, let error):
                return .findings([.unreadable(name, error)])
            case .text(let name, let lines):
                return .findings(TextFile.findings(in: try lines(), name: name))
            case .film(let name, let open):
                return .film(name: name, open: open)
            case .picture(let name, let page, let isAlone, let open):
                let jobs = isAlone && isOnlySource ? Parallel.jobs : 1
                let picture = try open()
                let scan = try await read(picture, name: name, page: page, jobs: jobs, gate: gate)
                guard !scan.unread.isEmpty || PageView.all(in: scan).contains(where: { !$0.gaps.isEmpty }),
                    let finer = picture.finer,
                    let second = try? await read(finer, name: name, page: page, jobs: jobs, gate: gate)
                else { return .findings([.picture(scan)]) }
                return .findings([.picture(second.codes.count > scan.codes.count ? second : scan)])
            }
        } catch {
            try Task.checkCancellation()
            return .findings([.unreadable(job.name, ColdpressError(error, reading: job.name))])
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
            var scan = read(pixels, orientation: picture.orientation, name: name, page: page, jobs: jobs)
            scan.isOwnFile = picture.isOwnFile(pixels.image, codes: scan.codes)
            scan.isDrawn = (picture as? PDFPicture)?.isDrawn ?? false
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
        let zbar: PictureScan.SecondReader = { ZBar.codes(in: $0, shrunkBy: $1, besides: $2) }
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
