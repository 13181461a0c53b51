/// A heading and its paragraphs, in the markup of `Text(wording:)`.
struct Section {
    let heading: String
    let paragraphs: [String]

    /// A paragraph that is all in backticks is set apart, as something to type.
    init(_ heading: String, _ paragraphs: String...) {
        self.heading = heading
        self.paragraphs = paragraphs
    }
}

extension Booklet {
    /// A section is never split between pages.
    mutating func add(_ sections: [Section], size: Double) {
        for section in sections {
            add { column in
                column.y += size * 0.7
                column.add(Text(section.heading, .serif, size: size * 1.25), then: size * 0.2)
                for paragraph in section.paragraphs {
                    let isDisplayed =
                        paragraph.hasPrefix("`")
                        && paragraph.dropFirst().firstIndex(of: "`") == paragraph.indices.last
                    column.add(
                        Text(wording: paragraph, size: size), indent: isDisplayed ? 2 * size : 0,
                        then: size * 0.45)
                }
            }
        }
    }
}
