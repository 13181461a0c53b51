/// The way back with the app, for someone who is not technical: the kit's first page, and the note on the stick.
package struct HeirsGuide: Sendable {
    let directions: Directions

    package init(_ directions: Directions) {
        self.directions = directions
    }

    var sections: [Section] {
        [
            Section(
                .guideFoundHeading,
                .guideFound),
            Section(
                .guideNeedHeading,
                .guideNeed),
            Section(
                .guideOpenHeading,
                .guideOpen(app: StickFile.app.name)),
            Section(
                .guidePicturesHeading,
                .guidePictures),
            Section(
                .guideUnlockHeading,
                .guideUnlock),
        ]
    }

    /// `script` says where the rescue script is to be had.
    func otherWays(script: String) -> Section {
        let hosted = directions.address.map {
            String.guideHosted(address: $0) + " "
        }
        return Section(
            .guideOtherWaysHeading,
            .guideOtherWays(hosted: hosted ?? "", script: script))
    }

    /// As a text file, for the stick.
    package var note: String {
        let (script, formats, kit) = (StickFile.script.name, StickFile.formats.name, StickFile.kit.name)
        let last = otherWays(
            script:
                .guideScriptOnStick(kit: kit, script: script, formats: formats))
        let blocks = (sections + [last]).flatMap { section in
            [section.heading.uppercased()]
                + section.paragraphs.map { Text(wording: $0, size: 1).spans.map { $0.string }.joined() }
        }
        return ([String.guideNoteTitle] + blocks).map(Self.wrapped).joined(separator: "\n\n") + "\n"
    }

    /// Some editors do not wrap lines.
    private static func wrapped(_ paragraph: String) -> String {
        var lines: [String] = []
        for word in paragraph.split(separator: " ") {
            if let last = lines.last, last.count + word.count < 76 {
                lines[lines.count - 1] += " \(word)"
            } else {
                lines.append(String(word))
            }
        }
        return lines.joined(separator: "\n")
    }
}
