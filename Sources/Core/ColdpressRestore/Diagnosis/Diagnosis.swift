/// Why a picture gave little or nothing, and what to do about it.
package struct Diagnosis: Sendable {
    package enum Kind: String, Sendable {
        case tooSmall = "too-small"
        case outOfFocus = "out-of-focus"
        case cutOff = "cut-off"
        /// Large and sharp enough, and still unread: stained, torn, faded or under glare.
        case obscured
        case damagedFile = "damaged-file"
        case noCodes = "no-codes"
    }

    package let kind: Kind
    /// A sentence about "the picture", to follow its name.
    package let message: String
    package let hint: String
    /// For a picture that is too small: the pixels that its longer side would need.
    package var neededSide: Int?

    package var description: String { "\(message) \(hint)" }
}

extension Diagnosis {
    /// A picture that gives at least this share of its codes needs no explaining.
    private static let enoughShare = 0.8
    /// Pixels a module below which size is the trouble, and the number to ask for.
    private static let (leastPitch, wantedPitch) = (1.7, 2.5)
    /// The longer side, in pixels, below which a whole `standard` page has too few pixels a module, and the
    /// side that gives it `wantedPitch`.
    private static let (leastPageSide, wantedPageSide) = (1400, 2200)
    /// `Sharpness` below this is a blur of most of a module.
    private static let leastSharpness = 0.7

    package static func isCalledFor(by scan: PictureScan) -> Bool {
        let gaps = PageView.all(in: scan).flatMap { $0.gaps }
        let missed = max(gaps.count, scan.unread.count)
        return scan.codes.isEmpty || gaps.contains { $0.corners == nil }
            || Double(scan.codes.count) < enoughShare * Double(scan.codes.count + missed)
    }

    /// `scan` is in the coordinates of the stored pixels.
    init?(_ scan: PictureScan, of pixels: Pixels) {
        guard Self.isCalledFor(by: scan) else { return nil }
        let gaps = PageView.all(in: scan).flatMap { $0.gaps }
        let outside = gaps.count { $0.corners == nil }
        if let flaw = pixels.flaw {
            self.init(
                kind: .damagedFile, message: "Only a part of the file could be read: \(flaw.printable).",
                hint: "Copy it again from where it came, or take the picture again.")
        } else if outside > 0, 2 * outside >= gaps.count {
            self.init(
                kind: .cutOff,
                message: "The page is cut off: the picture leaves out \(outside.counting("code")).",
                hint: "Take in the whole page, or add a picture of the rest.")
        } else if scan.codes.isEmpty, scan.unread.count < DarkSquares.leastCount,
            let squares = DarkSquares.grid(in: pixels.image)
        {
            self = Self.explaining(squares, modules: modules(ofLikelyVersion: nil), in: pixels.image)
        } else {
            // What was read is surer than the reader's guesses about what was not.
            let places = gaps.isEmpty ? scan.unread.map { $0.corners } : gaps.compactMap { $0.corners }
            let versions =
                gaps.isEmpty ? scan.unread.compactMap { $0.version } : scan.codes.compactMap { $0.version }
            self = Self.explaining(
                places, modules: modules(ofLikelyVersion: versions.median), in: pixels.image)
        }
    }

    /// Why the codes at `places`, of so many modules a side, were not read.
    private static func explaining(_ places: [[Point]], modules: Int, in image: GrayImage) -> Diagnosis {
        let longSide = max(image.width, image.height)
        guard let side = places.map({ $0.side }).median, side >= 1 else {
            if longSide < leastPageSide, Sharpness.hasContrast(image) {
                return tooSmall(
                    image, neededSide: wantedPageSide, lead: "No codes were found. For a page of them, the")
            }
            return Diagnosis(
                kind: .noCodes, message: "No codes were found in the picture.",
                hint: "If it shows a sheet, take it again from straight above, sharp and in even light.")
        }
        let pitch = side / Double(modules)
        if pitch < leastPitch {
            let needed = Int((Double(longSide) * wantedPitch / pitch / 100).rounded(.up)) * 100
            return tooSmall(image, neededSide: needed, lead: "The")
        }
        if places.prefix(30).compactMap({ Sharpness.of($0, modules: modules, in: image) }).median ?? 1
            < leastSharpness
        {
            return Diagnosis(
                kind: .outOfFocus, message: "The picture is out of focus or shaken.",
                hint: "Take it again in more light: hold the camera still, and tap the page to focus.")
        }
        return Diagnosis(
            kind: .obscured, message: "\(places.count.counting("code")) in the picture could not be read.",
            hint: "Flatten the page, avoid glare and shadows, and take it again from closer.")
    }

    private static func tooSmall(_ image: GrayImage, neededSide: Int, lead: String) -> Diagnosis {
        Diagnosis(
            kind: .tooSmall,
            message:
                "\(lead) picture is too small: its longer side has \(max(image.width, image.height).grouped) "
                + "pixels, and about \(neededSide.grouped) are needed.",
            hint: "Use the original photo and fill it with the page, or scan at 300 dpi or more.",
            neededSide: neededSide)
    }
}

extension Array where Element: Comparable {
    /// The middle value; of two, the higher.
    package var median: Element? { isEmpty ? nil : sorted()[count / 2] }
}
