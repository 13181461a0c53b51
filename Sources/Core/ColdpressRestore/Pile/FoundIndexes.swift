/// The codes of printed indexes that a pile has met.
package struct FoundIndexes: Sendable {
    /// One index, as far as its codes give it.
    package struct Reading: Sendable {
        package let outcome: Result<BinderIndex, ColdpressError>
        /// Whether photos or scans alone give it.
        package let isOnPaper: Bool

        package var index: BinderIndex? { try? outcome.get() }
    }

    private struct Identity: Hashable {
        let id: SetID
        let cut: Cut
    }

    private var assemblies: [Identity: Assembly] = [:]
    private var ofPaper: [Identity: Assembly] = [:]
    private var arrivals: [Identity] = []

    package var isEmpty: Bool { arrivals.isEmpty }

    /// Returns whether the code was new.
    mutating func add(_ frame: Frame, showsPaper: Bool) -> Bool {
        let identity = Identity(id: frame.setID, cut: frame.cut)
        if showsPaper, ofPaper[identity]?.add(frame) == nil { ofPaper[identity] = Assembly(frame) }
        if let isNew = assemblies[identity]?.add(frame) { return isNew }
        assemblies[identity] = Assembly(frame)
        arrivals.append(identity)
        return true
    }

    /// Puts each index together, in the order of their first codes.
    package func read() -> [Reading] {
        arrivals.compactMap { identity in
            assemblies[identity].map {
                Reading(outcome: Self.index(in: $0), isOnPaper: ofPaper[identity]?.isComplete == true)
            }
        }
    }

    private static func index(in assembly: Assembly) -> Result<BinderIndex, ColdpressError> {
        guard assembly.isComplete else {
            return .failure(
                ColdpressError(.incomplete, .indexNeedsCodes(codes: assembly.needed)))
        }
        do {
            return .success(try BinderIndex(assembly.prove().payload))
        } catch {
            return .failure(error)
        }
    }
}
