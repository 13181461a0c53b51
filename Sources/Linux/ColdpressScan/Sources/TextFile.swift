import Foundation

/// Says why a text gives nothing, or less than it holds.
package enum TextFile {
    /// Of the names that a mail gives, no more than this many are shown, and no more than so much of each.
    private static let (mostNames, mostNameCharacters) = (5, 80)
    /// The headers of which a saved mail has at least one.
    private static let mailHeaders = ["mime-version:", "received:", "message-id:", "subject:", "from:"]

    /// The text itself if it holds anything of ours, and then what is to be said about it.
    static func findings(in lines: [String], name: String) -> [Finding] {
        let isUseful = holdsAnything(lines)
        let complaint = complaint(about: lines, name: name, isUseful: isUseful)
        return (isUseful ? [.text(name, lines: lines)] : [])
            + (complaint.map { [.unreadable(name, $0)] } ?? [])
    }

    /// Nil if the text holds a code, a share or a typed line, however damaged, and has no attachment.
    package static func complaint(about lines: [String], name: String) -> ColdpressError? {
        complaint(about: lines, name: name, isUseful: holdsAnything(lines))
    }

    private static func complaint(about lines: [String], name: String, isUseful: Bool) -> ColdpressError? {
        guard isMail(lines) else {
            return isUseful
                ? nil
                : UnreadKind(
                    what: "text in which no code was found",
                    hint:
                        "Give pictures of the pages, or their codes' text, which starts with \(Frame.prefix)"
                        + " and digits."
                ).refusal(of: name)
        }
        let attachments = attachmentNames(in: lines)
        guard !isUseful || !attachments.isEmpty else { return nil }
        let which = attachments.isEmpty ? "any attachment" : "what is attached (\(attachments.listed()))"
        let hint = "Open it in a mail program, save \(which), and give that instead."
        return isUseful
            ? ColdpressError(.unsupported, "Only the text of the mail \(name) was read.", hint: hint)
            : UnreadKind(what: "a saved mail, with no code in its text", hint: hint).refusal(of: name)
    }

    private static func holdsAnything(_ lines: [String]) -> Bool {
        var scanner = CodeTextScanner()
        if lines.contains(where: { !scanner.add(line: $0).isEmpty }) || !scanner.finish().isEmpty {
            return true
        }
        var pile = PileState()
        return pile.add(lines: lines, of: "") > 0 || !pile.shares.isEmpty
            || pile.typedLines.headerProblem != nil
    }

    /// Whether the lines before the first empty one are a mail's headers.
    private static func isMail(_ lines: [String]) -> Bool {
        lines.prefix { !$0.isEmpty }.prefix(1000).contains { line in
            mailHeaders.contains(where: line.prefix(20).lowercased().hasPrefix)
        }
    }

    private static func attachmentNames(in lines: [String]) -> [String] {
        var names: [String] = []
        for line in lines where names.count < mostNames && line.utf8.contains(UInt8(ascii: "=")) {
            guard line.first?.isWhitespace == true || line.prefix(8).lowercased() == "content-",
                let key = line.range(of: "name=", options: .caseInsensitive)
            else { continue }
            let value = line[key.upperBound...].drop { $0 == "\"" }.prefix { $0 != "\"" && $0 != ";" }
            // A name beyond ASCII is in an encoding of mail's own, which would mean nothing to the reader.
            let name = value.hasPrefix("=?") ? "a file" : String(value.prefix(mostNameCharacters)).printable
            if !name.isEmpty, !names.contains(name) { names.append(name) }
        }
        return names
    }
}
