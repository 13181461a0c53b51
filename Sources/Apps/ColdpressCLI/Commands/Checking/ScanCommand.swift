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

            With --raw, each code's bytes are written exactly, with nothing between them. Other people's codes \
            come in reading order. A film gives each code once.
            """,
        operands: .inputs("SOURCE"),
        options: [.reader, .raw],
        examples: [
            Example("coldpress scan photos/ > codes.txt", "Keep the codes as text, to restore from later"),
            Example("coldpress scan --json ticket.pdf", "Show each code's bytes and corners"),
            Example("coldpress scan --raw key.png > key.bin", "Get the bytes of a sheet from paperkey"),
        ],
        run: runScan)
}

extension Option {
    fileprivate static let raw = Option(
        "raw", excludes: ["json"], help: "Write each code's exact bytes, with nothing added")
}

private func runScan(_ invocation: Invocation) async throws {
    let wantsJSON = invocation.has(.json)
    var (count, hasFailed) = (0, false)
    var film: (source: String, codes: Set<[UInt8]>) = ("", [])
    try await SourceReader(reader: invocation.reader).readTogether(invocation.sources()) { finding in
        var codes: [(bytes: [UInt8], line: String)] = []
        switch finding {
        case .picture(let scan):
            if film.source != scan.source { film = (scan.source, []) }
            codes = scan.orderedCodes.filter { scan.moment == nil || film.codes.insert($0.bytes).inserted }
                .map {
                    ($0.bytes, wantsJSON ? $0.json(in: scan).text : $0.convertedText.printable)
                }
            if let diagnosis = scan.diagnosis, !scan.isBlank {
                Console.warn("\(scan.name): \(diagnosis.description)")
            }
        case .text(let name, let text):
            var scanner = CodeTextScanner()
            let texts = text.flatMap { scanner.add(line: $0) } + scanner.finish()
            let whole = texts.filter { (try? Frame(text: $0)) != nil || SideCode.read($0) != nil }
            if whole.count < texts.count {
                Console.warn(.garbledInText(name: name, codes: texts.count - whole.count))
            } else if texts.isEmpty {
                Console.warn(.textHasNoCode(name: name))
            }
            codes = whole.map { (Array($0.utf8), wantsJSON ? json(ofText: $0, in: name).text : $0) }
        case .unreadable(_, let error):
            Console.warn(error.worded)
            hasFailed = hasFailed || error.kind != .unsupported
        }
        count += codes.count
        if invocation.has(.raw) {
            try write(raw: codes.flatMap(\.bytes), from: finding.name)
        } else if !codes.isEmpty {
            try Console.output(codes.map(\.line).joined(separator: "\n"))
        }
    }
    guard count == 0 else { return }
    // Not reported as JSON: there, every line is a code.
    Console.error(ColdpressError(.incomplete, .noQRCodes))
    invocation.end(with: hasFailed ? .failed : .incomplete)
}

/// A terminal would obey what a stranger's code tells it, so it gets only plain text.
private func write(raw bytes: [UInt8], from name: String) throws {
    if File.standardOutput.isTerminal {
        let pieces = String(validating: bytes, as: UTF8.self)?.split { $0.isNewline || $0 == "\t" }
        guard pieces?.allSatisfy({ String($0).printable == $0 }) == true else {
            throw ColdpressError(.usage, .codeNotPlainText(name: name))
        }
    }
    try File.standardOutput.write(bytes)
}

extension Invocation {
    /// The operands as sources. Throws if one does not exist.
    func sources() throws -> [Source] {
        try paths.map { path in
            if let file = path.inputStream { return .open(file) }
            _ = try FileSystem.existing(path)
            return .file(path)
        }
    }
}

extension PictureScan {
    /// Ours as they are printed, then the others in reading order.
    fileprivate var orderedCodes: [FoundCode] {
        let ours = codes.filter { $0.frame != nil }.sorted { $0.frame?.index ?? 0 < $1.frame?.index ?? 0 }
        return ours + Self.inReadingOrder(codes.filter { $0.frame == nil })
    }

    /// Row by row, and each from the left. The codes' own top edges tell how the sheet lies in the picture.
    private static func inReadingOrder(_ codes: [FoundCode]) -> [FoundCode] {
        func direction(to corner: Int) -> (x: Double, y: Double) {
            let x = codes.reduce(0) { $0 + $1.corners[corner].x - $1.corners[0].x }
            let y = codes.reduce(0) { $0 + $1.corners[corner].y - $1.corners[0].y }
            return (x, y)
        }
        let (right, down) = (direction(to: 1), direction(to: 3))
        let area = right.x * down.y - right.y * down.x
        let side = codes.reduce(0) { $0 + $1.corners.side } / Double(max(1, codes.count))
        // In sides of the mean code. Codes that lie every way are taken as the picture stands.
        let placed = codes.map { code -> (code: FoundCode, across: Double, down: Double) in
            let (centre, count) = (code.corners.centre, Double(codes.count))
            guard abs(area) > side * side * count * count / 2 else {
                return (code, centre.x / side, centre.y / side)
            }
            return (
                code, count * (centre.x * down.y - centre.y * down.x) / area,
                count * (centre.y * right.x - centre.x * right.y) / area
            )
        }.sorted { $0.down < $1.down }
        var (rest, ordered) = (placed[...], [FoundCode]())
        while let first = rest.first {
            let length = 1 + rest.dropFirst().prefix { $0.down - first.down < 0.5 }.count
            ordered += rest.prefix(length).sorted { $0.across < $1.across }.map(\.code)
            rest = rest.dropFirst(length)
        }
        return ordered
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
