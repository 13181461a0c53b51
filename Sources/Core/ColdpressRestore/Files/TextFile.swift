/// Says why a text gives nothing, or less than it holds.
package enum TextFile {
    /// The text itself if it holds anything of ours, and then what is to be said about it.
    package static func findings(in lines: [String], name: String, repeatsName: Bool = true) -> [Finding] {
        let isUseful = holdsAnything(lines)
        let complaint = complaint(about: lines, name: repeatsName ? name : nil, isUseful: isUseful)
        return (isUseful ? [.text(name, lines: lines)] : [])
            + (complaint.map { [.unreadable(name, $0)] } ?? [])
    }

    /// Nil if the text holds a code, a share or a typed line, however damaged, and has no attachment.
    package static func complaint(about lines: [String], name: String) -> ColdpressError? {
        complaint(about: lines, name: name, isUseful: holdsAnything(lines))
    }

    private static func complaint(about lines: [String], name: String?, isUseful: Bool) -> ColdpressError? {
        guard let mail = SavedMail(lines: lines) else {
            return isUseful ? nil : UnreadKind.textWithoutCodes.refusal(of: name)
        }
        guard isUseful else { return UnreadKind.mailWithoutCodes(step: mail.hint).refusal(of: name) }
        return mail.attachments.isEmpty
            ? nil
            : ColdpressError(
                .unsupported, name.map { .onlyMailText(name: $0) } ?? .onlyThisMailText, hint: mail.hint)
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
}
