/// Why a picture gave little or nothing, and what to do about it.
package struct Diagnosis: Sendable {
    package enum Kind: String, Sendable {
        case tooSmall = "too-small"
        case outOfFocus = "out-of-focus"
        /// The modules run together, though the picture is not soft: the print may be coarse, or the picture.
        case indistinct
        case cutOff = "cut-off"
        /// Unread, and neither size nor blur accounts for it: stained, torn, faded or under glare.
        case obscured
        case damagedFile = "damaged-file"
        case noCodes = "no-codes"
    }

    package let kind: Kind
    /// A sentence about "the picture", to follow its name, and what to do.
    package let message: Message
    /// For a picture that is too small: the pixels that its longer side would need.
    package var neededSide: Int?

    package var description: String { message.description }
}

extension Diagnosis {
    /// A picture that gives at least this share of its codes needs no explaining.
    private static let enoughShare = 0.8
    /// Pixels a module below which size is the trouble, and the number to ask for.
    private static let (leastPitch, wantedPitch) = (1.7, 2.5)
    /// The longer side, in pixels, below which a whole `standard` page has too few pixels a module, and the
    /// side that gives it `wantedPitch`.
    private static let (leastPageSide, wantedPageSide) = (1400, 2200)
    /// `Texture.sharpness` below the first is a blur of most of a module. Above the second it costs no code.
    private static let (leastSharpness, ampleSharpness) = (0.7, 0.8)
    /// With more `Texture.grain` than this, a picture cannot be said to be out of focus.
    private static let mostBlurredGrain = 0.07
    /// The most places whose texture is measured.
    private static let mostMeasured = 40

    package static func isCalledFor(by scan: PictureScan) -> Bool {
        let gaps = PageView.all(in: scan).flatMap { $0.gaps }
        let missed = max(gaps.count, scan.unread.count)
        return scan.codes.isEmpty && scan.tiles.isEmpty || gaps.contains { $0.corners == nil }
            || Double(scan.codes.count) < enoughShare * Double(scan.codes.count + missed)
    }

    /// `scan` is in the coordinates of the stored pixels.
    init?(_ scan: PictureScan, of pixels: Pixels) {
        guard Self.isCalledFor(by: scan) else { return nil }
        let gaps = PageView.all(in: scan).flatMap { $0.gaps }
        let outside = gaps.count { $0.corners == nil }
        if let flaw = pixels.flaw {
            self.init(kind: .damagedFile, message: .pictureDamaged(flaw: flaw.printable))
        } else if outside > 0, 2 * outside >= gaps.count {
            self.init(kind: .cutOff, message: .pageCutOff(codes: outside))
        } else if scan.codes.isEmpty, scan.unread.count < DarkSquares.leastCount,
            let squares = DarkSquares.grid(in: pixels.image)
        {
            let guess = Self.explaining(squares, version: nil, beside: [], in: pixels.image)
            self.init(
                kind: guess.kind,
                message: .onlySquares(guess: guess.message.text, step: guess.message.hint ?? ""),
                neededSide: guess.neededSide)
        } else {
            // What was read is surer than the reader's guesses about what was not.
            let places = gaps.isEmpty ? scan.unread.map { $0.corners } : gaps.compactMap { $0.corners }
            let versions =
                gaps.isEmpty ? scan.unread.compactMap { $0.version } : scan.codes.compactMap { $0.version }
            self = Self.explaining(places, version: versions.median, beside: scan.codes, in: pixels.image)
        }
    }

    /// Why the codes at `places` were not read, when those `beside` them were.
    private static func explaining(
        _ places: [[Point]], version: Int?, beside read: [FoundCode], in image: GrayImage
    ) -> Diagnosis {
        guard let side = places.map({ $0.side }).median, side >= 1 else { return noCodes(in: image) }
        let modules = modules(ofLikelyVersion: version)
        func textures(_ places: [[Point]]) -> [Texture] {
            stride(from: 0, to: places.count, by: places.count / mostMeasured + 1).compactMap {
                Texture(places[$0], modules: modules, in: image)
            }
        }
        let (unread, pitch) = (textures(places), side / Double(modules))
        // Neither size nor blur leaves some codes readable and makes others one tone.
        let isBlottedOut = !read.isEmpty && 2 * unread.count { $0.sharpness == nil } >= unread.count
        if pitch < leastPitch && !isBlottedOut { return tooSmall(image, pitch: pitch) }
        // Blur spares no code, so a fair share of sharp ones rules it out.
        let isSoft =
            5 * unread.count { $0.sharpness ?? 0 >= leastSharpness } < unread.count
            && textures(read.map { $0.corners }).compactMap { $0.sharpness }.min() ?? 0 < ampleSharpness
        guard isSoft && !isBlottedOut else {
            return Diagnosis(kind: .obscured, message: .codesObscured(codes: places.count))
        }
        return unread.map { $0.grain }.median ?? 0 > mostBlurredGrain ? indistinct : outOfFocus
    }

    private static let outOfFocus = Diagnosis(kind: .outOfFocus, message: .outOfFocus)

    private static let indistinct = Diagnosis(kind: .indistinct, message: .indistinct)

    private static func noCodes(in image: GrayImage) -> Diagnosis {
        let longSide = max(image.width, image.height)
        return Diagnosis(
            kind: .noCodes,
            message: longSide < leastPageSide
                ? .noCodesInSmallPicture(side: wantedPageSide) : .noCodesInPicture)
    }

    private static func tooSmall(_ image: GrayImage, pitch: Double) -> Diagnosis {
        let longSide = max(image.width, image.height)
        let neededSide = Int((Double(longSide) * wantedPitch / pitch / 100).rounded(.up)) * 100
        return Diagnosis(
            kind: .tooSmall,
            message:
                .pictureTooSmall(longSide: longSide, neededSide: neededSide),
            neededSide: neededSide)
    }
}

extension Array where Element: Comparable {
    /// The middle value; of two, the higher.
    package var median: Element? { isEmpty ? nil : sorted()[count / 2] }
}
