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
                .usage, "A key cannot be split so that \(needed) of \(total) shares open it.",
                hint: "Use from 2 to \(SLIP39.mostShares) shares, of which at least 2 are needed, as in 3/5.")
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
                throw ColdpressError(
                    .damaged,
                    "The self-check failed: the shares did not give the key back. Nothing was written.",
                    hint: "Try again. If it fails again, please report it.")
            }
        }
        self.init(secret: secret, shares: shares)
    }
}
