import ColdpressBase
import ColdpressCrypto
import ColdpressFormat
import QRReader

/// Reads the codes in pictures, PDFs, text files and folders of them.
package struct Scanner: Sendable {
    package enum ReaderChoice: String, Sendable, CaseIterable {
        /// Our own reader, then zbar where that may have missed something.
        case auto
        case own, zbar
    }

    /// Memory that each job may give to a picture. Larger pictures take the share of several.
    private static let bytesPerJob = 150 << 20
    /// The longest side of a preview, in pixels: enough to see what is wrong with a code.
    private static let previewSide = 2100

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
    /// A code that no one picture gives may come with a later picture of it, from the evidence of both;
    /// `glimpses` carries that evidence from call to call. Only cancellation and `each` make this throw: a file
    /// that cannot be read is a finding.
    package func scan(
        _ sources: [Source], glimpses: Glimpses = Glimpses(), isolation: isolated (any Actor)? = #isolation,
        each: (Finding) async throws -> Void
    ) async throws {
        let gate = MemoryGate(budget: Self.bytesPerJob * min(max(1, Parallel.jobs), 1024))
        let jobs = FolderWalk(sources).lazy.flatMap { Job.all(in: $0, pdfResolution: pdfResolution) }
        try await Parallel.stream(jobs) { job in
            try await run(job, isOnlySource: sources.count == 1, gate: gate)
        } consume: { finding in
            guard case .picture(var scan) = finding else { return try await each(finding) }
            scan.add(glimpses.add(scan.unread))
            try await each(.picture(scan))
        }
    }

    /// Reads a picture that is already in memory, on all cores.
    package func scan(image: GrayImage, name: String = "the picture") async -> PictureScan {
        await read(Pixels(image: image), orientation: .upright, name: name, page: nil, jobs: Parallel.jobs)
    }

    private func run(_ job: Job, isOnlySource: Bool, gate: MemoryGate) async throws -> Finding {
        do {
            switch job {
            case .unreadable(let name, let error):
                return .unreadable(name, error)
            case .text(let file, let head):
                return .text(file.name, lines: try TextLines.all(in: file, after: head))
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
            var scan = await read(
                pixels, orientation: picture.orientation, name: name, page: page, jobs: jobs)
            scan.isOwnFile = picture.isOwnFile(pixels.image, codes: scan.codes)
            await gate.leave(bytes)
            return scan
        } catch {
            await gate.leave(bytes)
            throw error
        }
    }

    private func read(_ pixels: Pixels, orientation: Orientation, name: String, page: Int?, jobs: Int) async
        -> PictureScan
    {
        let image = pixels.image
        let reading =
            reader == .zbar ? nil : await Reader(Reader.Options(jobs: jobs, vouch: Frame.vouch)).read(image)
        var scan = PictureScan(
            source: name, page: page, width: image.width, height: image.height,
            codes: reading?.symbols.map(FoundCode.init) ?? [], unread: reading?.unread ?? [])
        if reader != .own, reading?.mayHaveMissed ?? true, !scan.isKeySheet {
            scan.add(ZBar.codes(in: image, besides: scan.codes))
        }
        scan.diagnosis = Diagnosis(scan, of: pixels)
        scan.turn(orientation, from: image)
        if keepsPreviews {
            scan.preview = orientation.viewed(image.shrunk(by: image.shrinkFactor(toSide: Self.previewSide)))
        }
        return scan
    }
}

extension PictureScan {
    /// Whether it shows shares and no sign of any other code.
    fileprivate var isKeySheet: Bool {
        unread.isEmpty && !codes.isEmpty && codes.allSatisfy { (try? Share(text: $0.text)) != nil }
    }

    /// Takes in codes that were read after all.
    fileprivate mutating func add(_ more: [FoundCode]) {
        guard !more.isEmpty else { return }
        codes += more
        unread.removeAll { symbol in more.contains { symbol.corners.surround($0.corners.centre) } }
        if !Diagnosis.isCalledFor(by: self) { diagnosis = nil }
    }

    /// Moves all that was found in the stored `image` to where it is seen.
    fileprivate mutating func turn(_ orientation: Orientation, from image: GrayImage) {
        func viewed(_ corners: [Point]) -> [Point] { corners.map { orientation.viewed($0, in: image) } }
        (width, height) = orientation.viewedSize(of: image)
        for index in codes.indices { codes[index].corners = viewed(codes[index].corners) }
        for index in unread.indices { unread[index].corners = viewed(unread[index].corners) }
    }
}
