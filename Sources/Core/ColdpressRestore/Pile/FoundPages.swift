/// The side codes of one kind that a pile has met: those of printed indexes, or those of owners' pages.
package struct FoundPages: Sendable {
    /// What one index or page holds, as far as its codes give it.
    package struct Reading<Content: Sendable>: Sendable {
        package let outcome: Result<Content, ColdpressError>
        /// Whether photos or scans alone give it.
        package let isOnPaper: Bool
        /// Whether they do, but with more than one code in five missing.
        package let isWorn: Bool

        package var content: Content? { try? outcome.get() }
        package var failure: ColdpressError? { if case .failure(let error) = outcome { error } else { nil } }
    }

    private var all = Shelf()
    private var ofPaper = Shelf()

    package var isEmpty: Bool { all.isEmpty }

    /// Returns whether the code was new.
    mutating func add(_ frame: Frame, showsPaper: Bool) -> Bool {
        if showsPaper { ofPaper.add(frame) }
        return all.add(frame)
    }

    /// Puts each together, in the order of their first codes.
    fileprivate func read<Content>(
        _ parse: (Payload) throws(ColdpressError) -> Content, short: (_ codes: Int) -> Message
    ) -> [Reading<Content>] {
        all.assemblies.map { assembly in
            let outcome: Result<Content, ColdpressError>
            do throws(ColdpressError) {
                guard assembly.isComplete else { throw ColdpressError(.incomplete, short(assembly.needed)) }
                outcome = .success(try parse(assembly.prove().payload))
            } catch {
                outcome = .failure(error)
            }
            let seen = ofPaper[like: assembly].flatMap { $0.isComplete ? $0.count : nil }
            return Reading(
                outcome: outcome, isOnPaper: seen != nil,
                isWorn: seen.map { 5 * $0 < 4 * assembly.cut.allCodes } ?? false)
        }
    }
}

extension PileState {
    package var indexReadings: [FoundPages.Reading<BinderIndex>] {
        indexes.read(BinderIndex.init) { .indexNeedsCodes(codes: $0) }
    }

    package var ownersPageReadings: [FoundPages.Reading<OwnersPage>] {
        ownersPages.read(OwnersPage.init) { .ownersPageNeedsCodes(codes: $0) }
    }
}
