import ColdpressFormat
import QRReader

/// What pictures have shown of codes that none of them gave, kept so that a later picture can complete it.
package struct Glimpses: Sendable {
    private var combiner = SoftCombiner(Reader.Options(vouch: Frame.vouch))

    package init() {}

    /// The codes among `unread` that can be read together with the earlier glimpses of them.
    mutating func add(_ unread: [UnreadSymbol]) -> [FoundCode] {
        combiner.add(unread).map(FoundCode.init)
    }
}
