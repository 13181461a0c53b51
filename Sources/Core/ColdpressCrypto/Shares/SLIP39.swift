/// Splits a key into shares, and combines shares, as SatoshiLabs' SLIP-0039 defines it.
package enum SLIP39 {
    /// A share's index has four bits.
    package static let mostShares = 16
    /// Rounds of PBKDF2 in each of the cipher's four steps, at iteration exponent 0.
    private static let stepRounds: UInt32 = 2500
    /// A larger exponent would cost more than the 100 million rounds that a password may.
    private static let largestExponent = 13

    /// One group of `total` extendable shares under a fresh identifier, with an empty passphrase.
    package static func split(_ key: Key, needed: Int, total: Int) -> [Share] {
        precondition(2 <= needed && needed <= total && total <= mostShares)
        let family = Share.Family(
            identifier: UInt16(Random.number(below: 1 << 15)), isExtendable: true, iterationExponent: 0,
            groupsNeeded: 1, groupCount: 1)
        let encrypted = feistel(key.secret, steps: [0, 1, 2, 3], family: family, passphrase: "")
        return Shamir.split(encrypted, needed: needed, total: total).enumerated().map { member, value in
            Share(family: family, group: 0, member: member, needed: needed, value: value)
        }
    }

    /// The first `total` shares of the split that these come from. They are enough, and of its only group.
    package static func all(_ total: Int, from shares: [Share]) -> [Share]? {
        guard let first = shares.first, first.family.groupCount == 1, first.needed > 1,
            (first.needed...mostShares).contains(total)
        else { return nil }
        let points: [Shamir.Point] = shares.map { ($0.member, $0.value) }
        return (0..<total).map { member in
            Share(
                family: first.family, group: first.group, member: member, needed: first.needed,
                value: Shamir.interpolate(points, at: member))
        }
    }

    /// The secret of any SLIP-39 shares, in any number of groups. Every share given must belong to it.
    package static func combine(_ shares: [Share], passphrase: String = "") throws(ColdpressError)
        -> SecretBytes
    {
        guard let first = shares.first else { throw tooFew }
        let family = first.family
        guard shares.allSatisfy({ $0.family == family && $0.value.count == first.value.count }) else {
            throw mismatch
        }
        guard family.iterationExponent <= largestExponent else {
            throw ColdpressError(
                .overLimit,
                .exponentTooHigh(
                    iterationExponent: family.iterationExponent, largestExponent: largestExponent))
        }
        var groups: [Shamir.Point] = []
        for (group, members) in Dictionary(grouping: shares, by: { $0.group }) {
            let needed = members[0].needed
            guard members.allSatisfy({ $0.needed == needed }) else { throw mismatch }
            groups.append((group, try recover(members.map { ($0.member, $0.value) }, needed: needed)))
        }
        let encrypted = try recover(groups, needed: family.groupsNeeded)
        return feistel(encrypted, steps: [3, 2, 1, 0], family: family, passphrase: passphrase)
    }

    private static func recover(_ points: [Shamir.Point], needed: Int) throws(ColdpressError) -> SecretBytes {
        guard Set(points.map({ $0.x })).count == points.count else { throw mismatch }
        guard points.count >= needed else { throw tooFew }
        guard let secret = Shamir.recover(from: points, needed: needed) else { throw mismatch }
        return secret
    }

    /// The standard's cipher. Taking the steps backwards undoes it.
    private static func feistel(
        _ input: SecretBytes, steps: [UInt8], family: Share.Family, passphrase: String
    )
        -> SecretBytes
    {
        var label: [UInt8] = []
        if !family.isExtendable {
            label = Array("shamir".utf8)
            label.append(bigEndian: family.identifier)
        }
        let half = input.count / 2
        return SecretBytes(capacity: input.count) { state in
            input.withBytes { state.copyMemory(from: $0) }
            for step in steps {
                var salt = label + state[half...]
                defer { wipe(&salt) }
                let mask = pbkdf2SHA256(
                    SecretBytes(copying: [step] + passphrase.utf8), salt: salt,
                    rounds: stepRounds << family.iterationExponent, count: half)
                mask.withBytes { for offset in 0..<half { state[offset] ^= $0[offset] } }
                if step != steps.last { for offset in 0..<half { state.swapAt(offset, half + offset) } }
            }
            return input.count
        }
    }

    private static let tooFew = ColdpressError(.incomplete, .tooFewShares)
    private static let mismatch = ColdpressError(.wrongPassword, .sharesDoNotFit)
}
