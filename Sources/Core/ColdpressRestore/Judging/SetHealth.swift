/// Whether a set can be restored, and how close its paper is to failing. No password is involved.
///
///     let pile = Pile()
///     try await pile.add(contentsOf: photos)
///     for health in pile.health() { print(health.status.id, health.verdict) }
///
/// A margin runs from 1, as printed, down to 0, unreadable. It describes the paper and the pictures together.
public struct SetHealth: Sendable {
    /// What to do about a set. Worse verdicts compare as greater.
    public struct Verdict: Hashable, Comparable, Sendable, CustomStringConvertible {
        /// The set can be restored, with room to spare.
        public static let good = Verdict(rank: 0, description: "good")
        /// The set can be restored, but has used up much of its safety.
        public static let reprintSoon = Verdict(rank: 1, description: "reprint soon")
        /// These pictures do not give the set back.
        public static let notRestorable = Verdict(rank: 2, description: "not restorable")

        private let rank: Int
        /// The verdict in plain words.
        public let description: String

        /// Whether `left` is the better verdict.
        public static func < (left: Verdict, right: Verdict) -> Bool { left.rank < right.rank }
    }

    /// The state of one page.
    package struct Condition: Hashable, Sendable, CustomStringConvertible {
        /// At least four codes in five were read with margin to spare.
        package static let good = Condition(description: "good")
        /// More than one code in five is weak or missing, or it is the worst page of a set that is wearing out.
        package static let worn = Condition(description: "worn")
        /// More than half of the codes are weak or missing.
        package static let failing = Condition(description: "failing")
        /// No code of the page was read.
        package static let notSeen = Condition(description: "not seen")

        /// The condition in plain words.
        package let description: String
    }

    /// How one page has worn.
    package struct Page: Sendable {
        /// The number that is printed on it.
        package let number: Int
        /// How many codes it has.
        package let codeCount: Int
        /// The places, such as `D2`, of the codes that were not read.
        package let missing: [String]
        /// The places of the codes that were read with a margin below a half.
        package let weak: [String]
        /// The mean margin of its codes, with 0 for a missing one. Nil if no picture gave any of them.
        package let margin: Double?
        /// Whether its set should be reprinted for wear, and no page of that set has less margin.
        fileprivate var isToBlame = false

        /// The page's state in a word.
        package var condition: Condition {
            let troubled = missing.count + weak.count
            if missing.count == codeCount { return .notSeen }
            if 2 * troubled > codeCount { return .failing }
            return 5 * troubled > codeCount || isToBlame ? .worn : .good
        }
    }

    /// What was read of the set, and what to photograph next.
    public let status: SetStatus
    /// Why the codes, though there are enough of them, do not make up the set that their ID names.
    package let damage: ColdpressError?
    private let margins: [Int: Double]
    /// As `margin`, with codes that came as text counted as perfect.
    private let reserve: Double

    init(_ status: SetStatus, margins: [Int: Double], damage: ColdpressError?) {
        (self.status, self.margins, self.damage) = (status, margins, damage)
        guard let assembly = status.assembly, assembly.isComplete, damage == nil else {
            reserve = 0
            return
        }
        let cut = assembly.cut
        let stripes = Dictionary(grouping: assembly.indices) { $0 % cut.stripes }
        reserve =
            stripes.map { stripe, indices in
                let needed = cut.dataCodes(inStripe: stripe)
                return indices.map { margins[$0] ?? 1 }
                    .reserve(needed: needed, printed: needed + cut.parityCodes(inStripe: stripe))
            }.min() ?? 0
    }

    /// How many more codes could be lost, whichever they are.
    public var spareCodes: Int { status.assembly?.spareCodes ?? 0 }

    /// The mean margin of the weakest codes whose loss would lose the set, with 0 for those that are lost
    /// already. So it falls both as codes wear and as they go, and is 0 once the set is lost. Nil if no code
    /// came from a picture.
    public var margin: Double? { margins.isEmpty ? nil : reserve }

    /// Reprinting is advised when the margin is below a half, half of the spare codes are gone, or a page is.
    public var verdict: Verdict {
        guard status.isComplete, damage == nil else { return .notRestorable }
        return reserve < FoundCode.weakMargin || hasSpentSpares || !unseenPages.isEmpty ? .reprintSoon : .good
    }

    /// Why the verdict is not good, and what to do.
    public var advice: String? {
        if let damage { return damage.description }
        if !status.isComplete, let problem = status.typed?.problem { return problem.description }
        guard status.isComplete else { return .photographAndCheck(advice: status.advice) }
        guard verdict != .good else { return nil }

        guard status.hasEnoughCodes else {
            return .onlyTypedCopy
        }
        guard unseenPages.isEmpty else {

            return .pagesGaveNothing(count: unseenPages.count, pages: unseenPages.listedAsRanges())
        }
        let reason = hasSpentSpares ? String.sparesSpent : String.littleMargin
        return .ifBetterPhotosAgree(reason: reason)
    }

    /// Every page of codes, whether it has been seen or not.
    package var pages: [Page] {
        guard let cut = status.assembly?.cut else { return [] }
        var pages = status.pages.map { page in
            let indices = cut.indices(onPage: page.number)
            let measured = indices.compactMap { margins[$0] }
            let weak = indices.filter { margins[$0] ?? 1 < FoundCode.weakMargin }
            return Page(
                number: page.number, codeCount: page.codeCount, missing: page.missing,
                weak: weak.map { cut.place(of: $0).name },
                margin: measured.isEmpty ? nil : (measured + page.missing.map { _ in 0 }).mean)
        }
        // Pages that are all good would contradict the verdict.
        if verdict == .reprintSoon, pages.allSatisfy({ $0.condition == .good }),
            let worst = pages.indices.min(by: { pages[$0].margin ?? 1 < pages[$1].margin ?? 1 })
        {
            pages[worst].isToBlame = true
        }
        return pages
    }

    private var hasSpentSpares: Bool { 2 * spareCodes < status.assembly?.cut.promise.spareCodes ?? 0 }

    private var unseenPages: [Int] {
        guard let assembly = status.assembly else { return [] }
        let cut = assembly.cut
        let seen = Set(assembly.indices.map { cut.place(of: $0).page })
        return (1...cut.pageCount).filter { !seen.contains($0) }
    }
}

extension PileState {
    package func health(of set: SetStatus) -> SetHealth {
        var damage: ColdpressError?
        do {
            if set.isComplete { _ = try proof(of: set.id) }
        } catch {
            damage = error
        }
        return SetHealth(set, margins: set.assembly.map(wear.margins(of:)) ?? [:], damage: damage)
    }
}
