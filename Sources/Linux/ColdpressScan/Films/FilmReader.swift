/// Chooses the frames of a film that are worth reading, and reads them.
///
/// A frame is passed over if it is blurred, if the scene is moving, or if it shows a page that has given all
/// that it is likely to. Since the first two are guesses, a long run of such frames has its best one read.
struct FilmReader {
    typealias Read = (Pixels, Orientation, _ number: Int) -> PictureScan

    private struct Candidate {
        let shot: Shot
        let look: Look
        let number: Int
        /// Whether it is like the frame before it.
        let isStill: Bool

        func isBetter(than other: Candidate?) -> Bool {
            guard let other else { return true }
            return isStill == other.isStill ? look.detail > other.look.detail : isStill
        }
    }

    /// Of a camera's film, the best frame of each such stretch is a candidate.
    private static let stretchesASecond = 2
    /// A frame is blurred below this share of the sharpness of the last one that gave codes.
    private static let leastSharpness = 0.55
    /// A picture with more pixels than a 4K frame is a photo or a scan, and is never taken for a blurred frame.
    private static let mostFramePixels = 4096 * 2160
    /// The longest run of doubtful candidates that is passed over: of a camera's film, and of a stream.
    private static let longestRun = (sampled: 3, stream: 15)
    /// A frame that looks like an earlier one has come into focus if it has more than so many times the detail:
    /// of one that it repeats, and of one that showed nothing.
    private static let (sameDetail, idleDetail) = (1.1, 2.0)
    /// A page that gave this share of its codes was read well.
    private static let enoughOfAPage = 0.8

    /// When a frame last gave a new code.
    private(set) var lastNews = ContinuousClock.now
    private let sampleRate: Int?
    private let read: Read

    /// How many frames have come.
    private(set) var count = 0
    private var previous: Look?
    private var bestOfStretch: Candidate?
    private var doubtful: (best: Candidate?, count: Int) = (nil, 0)
    private var page = Sighting()
    /// The last frame that was read, and whether it showed no sign of a code.
    private var last: (look: Look, wasBlank: Bool)?
    /// The last frame that was read, or known to show the same page.
    private var examined: Look?
    private var goodSharpness = 0.0
    private var seen: Set<[UInt8]> = []
    private var pile = PileState()
    /// The best of the frames that were read, until one needs no explaining.
    private var poor: (scan: PictureScan, detail: Double)?
    private var hasReadWell = false

    /// `sampleRate` is the film's.
    init(sampleRate: Int?, read: @escaping Read) {
        (self.sampleRate, self.read) = (sampleRate, read)
    }

    /// Counts a frame that could not be decoded.
    mutating func skip() {
        count += 1
    }

    /// Takes the next frame. Returns what was read on account of it.
    mutating func add(_ shot: Shot) -> [PictureScan] {
        let look = Look(shot.pixels.image)
        count += 1
        let isStill = sampleRate == nil || previous.map(look.hasMoved) != true
        let candidate = Candidate(shot: shot, look: look, number: count, isStill: isStill)
        previous = look
        if candidate.isBetter(than: bestOfStretch) { bestOfStretch = candidate }
        return count.isMultiple(of: sampleRate.map { $0 / Self.stretchesASecond } ?? 1) ? endStretch() : []
    }

    /// Reads what was being held back, for a film that pauses or ends.
    mutating func flush() -> [PictureScan] {
        endStretch() + endRun(reading: true)
    }

    /// If no frame was read well, the best of them with the reason. One poor frame among many is no news.
    var explanation: PictureScan? { hasReadWell ? nil : poor?.scan }

    /// Whether it has shown whole sets: each can be restored, and each of its pages was read well.
    var hasGivenAll: Bool {
        let sets = pile.sets
        return !sets.isEmpty
            && sets.allSatisfy { set in
                set.isComplete
                    && set.pages.allSatisfy {
                        Double($0.codesRead) >= Self.enoughOfAPage * Double($0.codeCount)
                    }
            }
    }

    private mutating func endStretch() -> [PictureScan] {
        guard let candidate = bestOfStretch.take() else { return [] }
        let isBlurred =
            candidate.look.sharpness < Self.leastSharpness * goodSharpness
            && candidate.shot.pixels.image.pixels.count <= Self.mostFramePixels
        let isIdle =
            sampleRate != nil && last.map { $0.wasBlank && !candidate.look.hasMoved(since: $0.look) } == true
            && candidate.look.detail <= Self.idleDetail * (last?.look.detail ?? 0)
        guard isBlurred || isIdle || !candidate.isStill else {
            // In a stream, one soft frame between sharp ones is no page being turned, and may be a page.
            return endRun(reading: sampleRate == nil && doubtful.count == 1) + examine(candidate)
        }
        doubtful = (candidate.isBetter(than: doubtful.best) ? candidate : doubtful.best, doubtful.count + 1)
        let longest = sampleRate == nil ? Self.longestRun.stream : Self.longestRun.sampled
        return doubtful.count > longest ? endRun(reading: true) : []
    }

    private mutating func endRun(reading: Bool) -> [PictureScan] {
        let best = doubtful.best
        doubtful = (nil, 0)
        guard reading, let best else { return [] }
        return examine(best)
    }

    private mutating func examine(_ candidate: Candidate) -> [PictureScan] {
        let (shot, look) = (candidate.shot, candidate.look)
        if let examined, look.repeats(examined), look.detail <= Self.sameDetail * examined.detail {
            return []
        }
        examined = look
        if !page.wantsMore(from: look), page.isShown(in: shot.pixels.image) { return [] }

        var scan = read(shot.pixels, shot.orientation, candidate.number)
        scan.moment =
            sampleRate.map { rate in
                let tenths = 10 * (candidate.number - 1) / rate
                return "at \(tenths / 10).\(tenths % 10) s"
            } ?? "frame \(candidate.number)"
        let isBlank = scan.codes.isEmpty && scan.unread.isEmpty
        last = (look, isBlank)
        if !scan.codes.isEmpty {
            for frame in scan.codes.compactMap(\.frame) { pile.add(frame) }
            page.add(scan, look: look)
            goodSharpness = look.sharpness
            if scan.codes.count(where: { seen.insert($0.bytes).inserted }) > 0 { lastNews = .now }
        }
        // A camera that moves over a page from close by cuts it off in every frame.
        if scan.diagnosis == nil || scan.diagnosis?.kind == .cutOff {
            hasReadWell = true
        } else if poor.map({ ($0.scan.codes.count, $0.detail) < (scan.codes.count, look.detail) }) ?? true {
            poor = (scan, look.detail)
        }
        if scan.diagnosis?.kind == .damagedFile { return [scan] }
        scan.diagnosis = nil
        return isBlank ? [] : [scan]
    }
}
