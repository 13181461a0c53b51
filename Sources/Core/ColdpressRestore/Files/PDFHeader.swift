/// Finds where a PDF begins, behind what mail, web servers and printers put in front.
package enum PDFHeader {
    /// How far into a file its header is looked for.
    package static let mostLeadingBytes = 1 << 16
    private static let mark = Array("%PDF-".utf8)

    /// Where `%PDF-1.7` or the like stands at the end of a line. A text that merely mentions it is no PDF.
    static func offset(in head: [UInt8]) -> Int? {
        head.indices.first { start in
            guard head[start] == mark[0], head[start...].starts(with: mark) else { return false }
            let rest = head[(start + mark.count)...]
            let next = rest.drop { $0 == 0x2E || (0x30...0x39).contains($0) }.drop { $0 == 0x20 }.first
            return [0x31, 0x32].contains(rest.first) && [0x0A, 0x0D, 0x25].contains(next)
        }
    }

    /// How many bytes to leave out of a file that is known to be a PDF.
    package static func start(ofPDF head: [UInt8]) -> Int {
        head.starts(with: mark) ? 0 : offset(in: head) ?? 0
    }

    /// Whether a file, which does not begin like a PDF, has one behind its first bytes.
    static func isLate(in head: [UInt8]) -> Bool {
        offset(in: head).map { head[$0...].indices.contains { head[$0...].starts(with: " obj".utf8) } }
            ?? false
    }
}
