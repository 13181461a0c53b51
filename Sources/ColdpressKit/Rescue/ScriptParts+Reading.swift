/// Reading back the codes of any kit that was printed.
extension ScriptParts {
    /// Nil unless the text is a part whose checksum holds.
    static func place(ofPart text: String) -> (number: Int, count: Int)? {
        guard text.hasPrefix("Part "),
            let part = text.wholeMatch(of: /Part ([0-9]{1,3}) of ([0-9]{1,3}) check ([0-9]{1,10}) \((.*)\)/),
            let number = Int(part.1), let count = Int(part.2), number >= 1, number <= count,
            UInt32(part.3) == crc32(ArraySlice(part.4.utf8))
        else { return nil }
        return (number, count)
    }

    static func partCount(ofJoiner text: String) -> Int? {
        guard text.contains("Made rescue.py"), let range = text.firstMatch(of: /k=range\(1,([0-9]{1,3})\)/),
            let end = Int(range.1), end > 1
        else { return nil }
        return end - 1
    }
}
