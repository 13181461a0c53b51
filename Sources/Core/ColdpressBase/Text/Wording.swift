extension BinaryInteger {
    /// The number with commas between thousands, whatever the locale.
    package var grouped: String {
        let groups = String(magnitude).reversed().chunks(of: 3).map { String($0.reversed()) }
        return (self < 0 ? "-" : "") + groups.reversed().joined(separator: ",")
    }

    /// "300 bytes", "1.5 KiB", "256 MiB".
    package var byteSize: String {
        guard self >= 1024 else { return .byteCount(count: self) }
        let power = self >= 1 << 30 ? 3 : self >= 1 << 20 ? 2 : 1
        let tenths = Int((Double(self) * 10 / Double(1 << (10 * power))).rounded())
        let fraction = tenths.isMultiple(of: 10) ? "" : ".\(tenths % 10)"
        return "\((tenths / 10).grouped)\(fraction) \(["KiB", "MiB", "GiB"][power - 1])"
    }

    /// The number with zeros in front, up to `width` digits.
    package func zeroPadded(to width: Int) -> String {
        String(repeating: "0", count: Swift.max(0, width - String(self).count)) + String(self)
    }
}

extension [String] {
    /// "a", "a and b", "a, b and c".
    package func listed(by join: (String, String) -> String = { .both(first: $0, last: $1) }) -> String {
        guard count > 1, let last else { return joined() }
        return join(dropLast().joined(separator: ", "), last)
    }

    /// "a, b or c".
    package var listedAsChoices: String { listed { .either(first: $0, last: $1) } }
}

extension [Int] {
    /// Ascending numbers as prose, with runs of three or more shortened: "1, 2 and 5-9".
    package func listedAsRanges(digits: Int = 1) -> String {
        var runs: [ClosedRange<Int>] = []
        for number in self {
            if let run = runs.last, run.upperBound + 1 == number {
                runs[runs.count - 1] = run.lowerBound...number
            } else {
                runs.append(number...number)
            }
        }
        return runs.flatMap { run in
            let names = run.map { $0.zeroPadded(to: digits) }
            return names.count > 2 ? ["\(names[0])-\(names[names.count - 1])"] : names
        }.listed()
    }
}
