import ColdpressFormat
import QRReader
import Synchronization

/// What pictures have shown of codes that none of them gave, kept so that a later picture can complete it.
package final class Glimpses: Sendable {
    private let combiner = Mutex(SoftCombiner(Reader.Options(vouch: Frame.vouch)))

    package init() {}

    /// The codes among `unread` that can be read together with the earlier glimpses of them.
    func add(_ unread: [UnreadSymbol]) -> [FoundCode] {
        combiner.withLock { $0.add(unread) }.map(FoundCode.init)
    }
}
