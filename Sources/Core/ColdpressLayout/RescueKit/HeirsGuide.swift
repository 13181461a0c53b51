/// The way back with the app, for someone who is not technical: the kit's first page, and the note on the stick.
package struct HeirsGuide: Sendable {
    let directions: Directions

    package init(_ directions: Directions) {
        self.directions = directions
    }

    var sections: [Section] {
        [
            Section(.guideFoundHeading, .guideFound), Section(.guideNeedHeading, .guideNeed),
            Section(.guideOpenHeading, .guideOpen(app: StickFile.app.name)),
            Section(.guidePicturesHeading, .guidePictures), Section(.guideUnlockHeading, .guideUnlock),
        ]
    }

    /// `script` says where the rescue script is to be had.
    func otherWays(script: Message) -> [Message] { [.guideOtherWays] + directions.lastWays + [script] }

    /// The content of each file on the memory stick.
    package func stick(app: [UInt8], kit: [UInt8], script: [UInt8], formats: [UInt8]) -> [(Path, [UInt8])] {
        StickFile.allCases.map { file in
            switch file {
            case .note: (Path(file.name), Array(note.utf8))
            case .app: (Path(file.name), app)
            case .kit: (Path(file.name), kit)
            case .script: (Path(file.name), script)
            case .formats: (Path(file.name), formats)
            }
        }
    }

    /// As a text file, for the stick: in each of the binder's languages, and then in English.
    package var note: String {
        var seen: Set<String> = []
        return (directions.allLanguages + [.english]).filter { seen.insert($0.tag).inserted }.map(note(in:))
            .joined(separator: "\n\n")
    }

    private func note(in language: Language) -> String {
        let script = Message.guideScriptOnStick(
            kit: StickFile.kit.name, script: StickFile.script.name, formats: StickFile.formats.name)
        let parts =
            sections.map { ($0.heading, $0.paragraphs) } + [
                (.guideOtherWaysHeading, otherWays(script: script))
            ]
        let blocks = parts.flatMap { heading, paragraph in
            [
                language.isEnglish ? language(heading).uppercased() : language(heading),
                language.text(paragraph, size: 1).spans.map { $0.string }.joined(),
            ]
        }
        return ([language(.guideNoteTitle)] + blocks).map(Self.wrapped).joined(separator: "\n\n") + "\n"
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
