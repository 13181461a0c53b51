// Phones and word processors turn straight quotes into curly ones and hyphens into dashes, and a person sees
// no difference. A new password is taken as it is. Opening tries each spelling that a keyboard may have made.
extension Password {
    /// How a keyboard writes a hyphen that stands alone, and two hyphens in a row.
    private typealias Dashes = (short: String, long: String)

    private static let singleQuotes = Set("'‘’‚‛ʼ′".unicodeScalars)
    private static let doubleQuotes = Set("\"“”„‟«»″".unicodeScalars)
    private static let dashStyles: [Dashes] = [
        ("-", "--"), ("-", "-"), ("-", "—"), ("-", "–"), ("–", "–"), ("—", "—"),
    ]

    /// This password, and then its other spellings. Most passwords have no other.
    package var spellings: [Password] {
        var all = [self]
        for dashes in Self.dashStyles {
            for isCurly in [false, true] {
                let spelling = respelled(isCurly: isCurly, dashes: dashes)
                if !all.contains(spelling) { all.append(spelling) }
            }
        }
        return all
    }

    private func respelled(isCurly: Bool, dashes: Dashes) -> Password {
        var typed: [Unicode.Scalar] = []
        typed.reserveCapacity(secret.count)
        defer { wipe(&typed) }
        secret.withBytes { bytes in
            var input = bytes.makeIterator()
            var decoder = UTF8()
            while case .scalarValue(let scalar) = decoder.decode(&input) { typed.append(scalar) }
        }
        let hasOneHyphen = typed.count { $0 == "-" } == 1

        // No character grows to more than three bytes for each of its own.
        let spelled = SecretBytes(capacity: 3 * secret.count) { buffer in
            var count = 0
            func put(_ bytes: some Sequence<UInt8>) {
                for byte in bytes {
                    buffer[count] = byte
                    count += 1
                }
            }
            var rest = typed[...]
            var followsSpace = true
            while let scalar = rest.popFirst() {
                if Self.singleQuotes.contains(scalar) {
                    put((!isCurly ? "'" : followsSpace ? "‘" : "’").utf8)
                } else if Self.doubleQuotes.contains(scalar) {
                    put((!isCurly ? "\"" : followsSpace ? "“" : "”").utf8)
                } else if scalar == "…" || scalar == "." && rest.starts(with: [".", "."]) {
                    if scalar == "." { rest.removeFirst(2) }
                    put((isCurly ? "…" : "...").utf8)
                } else if scalar == "–" || scalar == "—" || scalar == "-" && rest.first == "-" {
                    if scalar == "-" { rest.removeFirst() }
                    put(dashes.long.utf8)
                } else if scalar == "-", followsSpace || hasOneHyphen {
                    // Hyphens that join several words are left alone, as each spelling costs a derivation.
                    put(dashes.short.utf8)
                } else if let bytes = UTF8.encode(scalar) {
                    put(bytes)
                }
                followsSpace = scalar == " " || scalar == "("
            }
            return count
        }
        return Password(normalised: spelled)
    }
}
