// Pages, as the host gets them to draw.

extension Ruler {
    static let host = Ruler { text in
        var result = [0.0, 0.0]
        let json = Array(Wire.Text(text).json.text.utf8)
        host_measure(json, json.count, &result)
        return (result[0], Int(result[1]))
    }
}

extension Wire.Text {
    fileprivate init(_ text: Text) {
        let spans: [Wire.TextSpans] = text.spans.map { span in
            let face: Wire.TextSpansFace =
                switch span.face {
                case .serif: .serif
                case .sans: .sans
                case .bold: .bold
                case .mono: .mono
                }
            return .init(string: span.string, face: face)
        }
        self.init(
            spans: spans, size: text.size, lineHeight: text.lineHeight, baseline: text.baseline,
            width: text.width,
            mostLines: text.mostLines, tracking: text.tracking,
            alignment: text.alignment == .centre
                ? 0.5 : (text.alignment == .right) == text.isRightToLeft ? 0 : 1,
            language: text.language, isRightToLeft: text.isRightToLeft)
    }
}

extension Wire.Drawing {
    init(_ drawing: Drawing) {
        self.init(
            width: drawing.paper.widthDots, height: drawing.paper.heightDots, exactDPI: drawing.exactDPI,
            codes: drawing.stencils.enumerated().map { position, stencil in
                let module = position < drawing.codes.count ? drawing.codes[position].moduleDots : 0
                return .init(
                    x: stencil.x, y: stencil.y, columns: stencil.rows[0].count, rows: stencil.rows.count,
                    cell: stencil.cellDots,
                    quiet: QRCode.quietModules * module, bits: bits(of: stencil.rows))
            },
            texts: drawing.texts.map { .init(text: .init($0.text), x: $0.x, y: $0.y) },
            rules: drawing.rules.map { .init($0.x, $0.y, $0.width, $0.height) })
    }
}

private func bits(of rows: [[UInt8]]) -> Bytes {
    let stride = rows[0].count.dividedRoundingUp(by: 8)
    var bits = Bytes(repeating: 0, count: stride * rows.count)
    for (y, row) in rows.enumerated() {
        for x in row.indices { bits[y * stride + x / 8] |= row[x] << (7 - x % 8) }
    }
    return bits
}
