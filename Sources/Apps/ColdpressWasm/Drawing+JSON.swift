// Pages, as the host gets them to draw. Web/src/paper/page.ts is the other side.

extension Ruler {
    static let host = Ruler { text in
        var result = [0.0, 0.0]
        let json = Array(text.json.text.utf8)
        host_measure(json, json.count, &result)
        return (result[0], Int(result[1]))
    }
}

extension Text: JSONValue {
    var json: JSON {
        let spans = spans.map { span in
            let face =
                switch span.face {
                case .serif: "serif"
                case .sans: "sans"
                case .bold: "bold"
                case .mono: "mono"
                }
            return JSON.object(["string": span.string.json, "face": face.json])
        }
        return .object([
            "spans": spans.json, "size": size.json, "lineHeight": lineHeight.json, "baseline": baseline.json,
            "width": width.json, "mostLines": mostLines.json, "tracking": tracking.json,
            "alignment": (alignment == .left ? 0 : alignment == .centre ? 0.5 : 1).json,
        ])
    }
}

extension Drawing: JSONValue {
    var json: JSON {
        .object([
            "width": paper.widthDots.json, "height": paper.heightDots.json,
            "exactDPI": exactDPI.json,
            "codes": codes.map {
                JSON.object([
                    "x": $0.x.json, "y": $0.y.json, "side": $0.sideDots.json, "cell": $0.cellDots.json,
                    "quiet": (QRCode.quietModules * $0.moduleDots).json,
                ])
            }.json,
            "texts": texts.map { JSON.object(["text": $0.text.json, "x": $0.x.json, "y": $0.y.json]) }.json,
            "rules": rules.map { [$0.x, $0.y, $0.width, $0.height] }.json,
        ])
    }
}
