/// Collects the lines of typed copies out of any text: of several sets, in any order, case and spacing.
package struct TypedLines: Sendable {
    private static let numberDigits = 3
    private static let headerDigits = 26
    /// Of a data line with one to six blocks.
    private static let dataLengths = (1...6).map {
        numberDigits + $0 * Base32.blockDigits + Base32.checkDigits
    }
    /// A line with a few characters too many or too few is still recognised as an attempt.
    private static let attemptLengths = 11...59

    /// Misshapen lines only sharpen a message, so a long text of them need not fill the memory.
    private static let mostMisshapen = 10_000

    /// The full lines of one set all leave one remainder, which finds them without trying each set on each line.
    private struct Bucket: Hashable {
        let length: Int
        let remainder: Int
    }

    /// How many data lines each header announces.
    private var counts: [SetID: Int] = [:]
    /// Lines that have the form of a data line, by number.
    private var buckets: [Bucket: [Int: [UInt8]]] = [:]
    /// Lines that start like ours and have the form of neither a header nor a data line.
    private var misshapen: Set<[UInt8]> = []

    package init() {}

    /// Returns whether the line was a new one in the form of a header or a data line.
    @discardableResult
    package mutating func add(line: String) -> Bool {
        guard let digits = Self.digits(ofAttempt: line) else { return false }
        let number = digits.contains(Base32.stranger) ? nil : Self.number(at: 0, in: digits)
        if number == 0, let (setID, count) = Self.header(digits) {
            defer { counts[setID] = counts[setID] ?? count }
            return counts[setID] == nil
        }
        if let number, (1...TypedCopy.mostLines).contains(number),
            Self.dataLengths.contains(digits.count)
        {
            let bucket = Bucket(length: digits.count, remainder: Base32.remainder(of: digits))
            return buckets[bucket, default: [:]].updateValue(digits, forKey: number) == nil
                && Self.hasLetter(digits)
        }
        if Self.hasLetter(digits), misshapen.count < Self.mostMisshapen { misshapen.insert(digits) }
        return false
    }

    /// Whether a line passes its check, under the headers so far. Nil if it is no typed line, or if that cannot
    /// be told: no header has come, or the line `isBeingTyped` and could still come right.
    package func passes(line: String, isBeingTyped: Bool) -> Bool? {
        guard let digits = Self.digits(ofAttempt: line) else { return nil }
        let isHeader = Self.number(at: 0, in: digits) == 0
        let bucket = Bucket(length: digits.count, remainder: Base32.remainder(of: digits))
        let isRight =
            !digits.contains(Base32.stranger)
            && (isHeader
                ? Self.header(digits) != nil : counts.keys.contains { Self.buckets(of: $0).contains(bucket) })
        if isRight { return true }
        let isShort = digits.count < (isHeader ? Self.headerDigits : Self.dataLengths.last ?? 0)
        return isBeingTyped && isShort || !isHeader && counts.isEmpty || !Self.hasLetter(digits) ? nil : false
    }

    /// Every copy whose header was read, in the order of their IDs.
    package var copies: [TypedReading] {
        guard !counts.isEmpty else { return [] }
        let failed = unclaimed(by: []).flatMap { $0.values } + misshapen
        let failedNumbers = Set(failed.compactMap { Self.number(at: 0, in: $0) })
        return counts.sorted { $0.key < $1.key }.map { setID, count in
            var pieces: [Int: [UInt8]] = [:]
            for (number, line) in Self.buckets(of: setID).compactMap({ buckets[$0] }).joined() {
                pieces[number] = Base32.decode(line.dropFirst(Self.numberDigits).dropLast(Base32.checkDigits))
            }
            return TypedReading(
                setID: setID, pieces: (1...count).map { pieces[$0] }, failedNumbers: failedNumbers,
                hasFailedLines: !failed.isEmpty)
        }
    }

    /// The complaint about lines that agree with each other and have no header to say whose they are.
    package var headerProblem: ColdpressError? { headerProblem(besides: []) }

    /// The same, unless the lines are of one of those sets.
    package func headerProblem(besides known: [SetID]) -> ColdpressError? {
        let wanted = Set(copies.flatMap { $0.wanted })  // the same slip in two lines makes them agree too
        guard unclaimed(by: known).contains(where: { $0.count > 1 && !wanted.isSuperset(of: $0.keys) }) else {
            return nil
        }
        let wasTried = misshapen.contains {
            abs($0.count - Self.headerDigits) <= 2 && $0.prefix(4).count(where: { $0 == 0 }) >= 2
        }
        return ColdpressError(.incomplete, .firstLineFault(wasTried: wasTried))
    }

    /// The data lines that pass under no header, nor as lines of the `known` sets, by bucket.
    private func unclaimed(by known: [SetID]) -> [[Int: [UInt8]]] {
        let claimed = Set((counts.keys + known).flatMap(Self.buckets(of:)))
        return buckets.filter { !claimed.contains($0.key) }.map {
            $0.value.filter { Self.hasLetter($0.value) }
        }
    }

    private static func digits(ofAttempt line: String) -> [UInt8]? {
        guard let digits = Base32.digits(typed: line, most: attemptLengths.upperBound),
            attemptLengths.contains(digits.count), digits.prefix(4).count(where: { $0 < 10 }) >= 2
        else { return nil }
        return digits
    }

    private static func buckets(of setID: SetID) -> [Bucket] {
        let id = Base32.digits(of: setID)
        return dataLengths.map { Bucket(length: $0, remainder: Base32.remainder(closing: id, with: $0)) }
    }

    private static func header(_ digits: [UInt8]) -> (SetID, Int)? {
        guard digits.count == headerDigits, Base32.remainder(of: digits) == 0 else { return nil }
        let id = digits.dropFirst(numberDigits).prefix(2 * SetID.size)
        guard id.allSatisfy({ $0 < 16 }), let count = number(at: id.endIndex, in: digits),
            (1...TypedCopy.mostLines).contains(count)
        else { return nil }
        return (SetID(bytes: id.chunks(of: 2).map { $0.reduce(0) { $0 << 4 | $1 } }), count)
    }

    private static func number(at offset: Int, in digits: [UInt8]) -> Int? {
        let decimal = digits[offset..<offset + numberDigits]
        return decimal.allSatisfy { $0 < 10 } ? decimal.reduce(0) { $0 * 10 + Int($1) } : nil
    }

    /// Code text that was wrapped into short lines has none, and must not be taken for failed typing.
    private static func hasLetter(_ digits: [UInt8]) -> Bool {
        digits.contains { $0 >= 10 }
    }
}
