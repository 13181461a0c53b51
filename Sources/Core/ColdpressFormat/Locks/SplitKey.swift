/// A secret together with all of its shares.
package struct SplitKey: Sendable {
    package let secret: Key
    package let shares: [Share]

    package var needed: Int { shares[0].needed }
    package var name: String { KeySource.keyName(shares[0].identifier) }

    package var sealingKey: SealingKey {
        SealingKey(
            source: .shares(identifier: shares[0].identifier, needed: needed, total: shares.count),
            key: secret)
    }

    package static func check(needed: Int, total: Int) throws(ColdpressError) {
        guard 2 <= needed, needed <= total, total <= SLIP39.mostShares else {
            throw ColdpressError(
                .usage, .impossibleSplit(needed: needed, total: total, limit: SLIP39.mostShares))
        }
    }
}

extension SplitKey {
    /// Splits the secret, and proves that every share helps to give it back.
    package init(_ secret: Key, needed: Int, total: Int) throws(ColdpressError) {
        try Self.check(needed: needed, total: total)
        let shares = SLIP39.split(secret, needed: needed, total: total)
        for first in stride(from: 0, to: total, by: needed) {
            let group = (first..<first + needed).map { shares[$0 % total] }
            guard (try? SLIP39.combine(group)) == secret.secret else {
                throw ColdpressError(.damaged, .splitFailedCheck)
            }
        }
        self.init(secret: secret, shares: shares)
    }
}
