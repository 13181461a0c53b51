import Foundation

extension Command {
    static let scan = Command(
        name: "scan",
        summary: "Print the text of every QR code in pictures",
        usage: ["SOURCE..."],
        details: """
            Prints one code a line, whoever made it. No password is needed, and the text of a set's codes is as \
            safe as its pages: restore takes it as a source.

            Line ends and other control characters in a code are spelled out, as \\n. With --json, each code is \
            one object on a line, with its exact bytes and its place in the picture.
            """,
        operands: .inputs("SOURCE"),
        options: [.reader],
        examples: [
            Example("coldpress scan photos/ > codes.txt", "Keep the codes as text, to restore from later"),
            Example("coldpress scan --json ticket.pdf", "Show each code's bytes and corners"),
        ],
        run: runScan)
}

private func runScan(_ invocation: Invocation) async throws {
    let wantsJSON = invocation.has(.json)
    var (count, hasFailed) = (0, false)
    try await SourceReader(reader: invocation.reader).readTogether(invocation.sources()) { finding in
        var lines: [String] = []
        switch finding {
        case .picture(let scan):
            lines = scan.orderedCodes.map { wantsJSON ? $0.json(in: scan).text : $0.convertedText.printable }
            if let diagnosis = scan.diagnosis {
                Console.warn("\(scan.name): \(diagnosis.description)")
            }
        case .text(let name, let text):
            var scanner = CodeTextScanner()
            let texts = text.flatMap { scanner.add(line: $0) } + scanner.finish()
            let whole = texts.filter { (try? Frame(text: $0)) != nil }
            if whole.count < texts.count {
                Console.warn(
                    "\(name): \((texts.count - whole.count).counting("code")) came cut short or altered.")
            }
            lines = whole.map { wantsJSON ? json(ofText: $0, in: name).text : $0 }
        case .unreadable(_, let error):
            Console.warn(error.worded)
            hasFailed = hasFailed || error.kind != .unsupported
        }
        count += lines.count
        if !lines.isEmpty { try Console.output(lines.joined(separator: "\n")) }
    }
    guard count == 0 else { return }
    // Not reported as JSON: there, every line is a code.
    Console.error(ColdpressError(.incomplete, "No QR codes were found."))
    invocation.end(with: hasFailed ? .failed : .incomplete)
}

extension Invocation {
    /// The operands as sources. Throws if one does not exist.
    func sources() throws -> [Source] {
        try paths.map { path in
            if let file = File.inherited(path, dash: .standardInput) { return .open(file) }
            _ = try FileSystem.existing(path)
            return .file(path)
        }
    }
}

extension PictureScan {
    /// Ours as they are printed, then the others from the top down.
    fileprivate var orderedCodes: [FoundCode] {
        codes.sorted {
            ($0.frame?.index ?? .max, $0.corners.centre.y) < ($1.frame?.index ?? .max, $1.corners.centre.y)
        }
    }
}

extension FoundCode {
    fileprivate var convertedText: String { CharacterSets.text(of: bytes, eci: eci, hasKanji: hasKanji) }

    fileprivate func json(in scan: PictureScan) -> JSON {
        [
            "source": scan.source, "page": scan.page ?? 1, "text": convertedText,
            "base64": Data(bytes).base64EncodedString(),
            "version": version, "corners": corners.map { [$0.x, $0.y] }, "reader": reader.rawValue,
            "margin": strain.map { 1 - $0 },
        ]
    }
}

private func json(ofText text: String, in source: String) -> JSON {
    [
        "source": source, "page": nil, "text": text, "base64": Data(text.utf8).base64EncodedString(),
        "version": nil, "corners": nil, "reader": "text", "margin": nil,
    ]
}
