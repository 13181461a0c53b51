/// Judges what was read back from the new pages of a set.
struct SelfCheck: Sendable {
    let codes: CodeSet
    let typedLines: [String]
    let isFaithful: @Sendable (Payload) -> Bool

    /// Throws unless every code is on its own page, and together they give the document back.
    ///
    /// Enough codes to restore would not do: the printed promise counts on all of them.
    @Sendable func judge(textsByPage: [[String]]) throws(ColdpressError) {
        var assembly: Assembly?
        for page in 1...codes.cut.pageCount {
            let frames = textsByPage[page - 1].compactMap { try? Frame(text: $0) }
            for index in codes.cut.indices(onPage: page) {
                guard let frame = frames.first(where: { $0.index == index }), frame == codes.frame(at: index)
                else {
                    throw ColdpressError.selfCheck(
                        .codeUnread(name: codes.cut.place(of: index).name, page: page))
                }
                assembly?.add(frame)
                assembly = assembly ?? Assembly(frame)
            }
        }
        guard let payload = try assembly?.prove().payload, isFaithful(payload) else {
            throw ColdpressError.selfCheck(.pagesUnfaithful)
        }
        guard !typedLines.isEmpty else { return }
        var typed = TypedLines()
        for line in typedLines { typed.add(line: line) }
        guard (try? typed.copies.first?.payload().bytes) == payload.bytes else {
            throw ColdpressError.selfCheck(.typedCopyUnfaithful)
        }
    }
}

extension ColdpressError {
    /// `finding` completes "The self-check failed: ...".
    package static func selfCheck(_ finding: String) -> ColdpressError {
        ColdpressError(.damaged, .selfCheckFailed(finding: finding))
    }
}
