/// The way back with the app, for someone who is not technical: the kit's first page, and the note on the stick.
package struct HeirsGuide: Sendable {
    let directions: Directions

    package init(_ directions: Directions) {
        self.directions = directions
    }

    var sections: [Section] {
        [
            Section(
                "What you have found",
                """
                The pages of square codes in this binder hold documents that someone wanted to keep safe. They \
                were made with a free program, coldpress. You can get the documents back at home, with no special \
                skill. Nothing you do can harm the paper, and a lost page or a stain is often no harm either.
                """),
            Section(
                "What you need",
                """
                The pages, a computer, and a phone or scanner to take pictures with. If the pages are locked, you \
                also need *their password, or enough of the key sheets* that were given to trusted people, or \
                sometimes a private key file. Each page says which. There is no way round this, and nobody can reset it.
                """),
            Section(
                "1. Open the app",
                """
                Put the memory stick from the binder in the computer, and double-click `\(StickFile.app.name)`. It \
                opens in your web browser. It needs no internet, installs nothing, and sends nothing anywhere.
                """),
            Section(
                "2. Give it pictures of the pages",
                """
                Photograph each page of square codes by itself: whole, flat and in good light. Do the same with \
                any index and key sheets. Copy the pictures to the computer at full size, with a cable if you can. In the \
                app, choose *Add photos* and pick them all. The order does not matter, nor do extra pages. If \
                something is missing, the app says what to photograph next.
                """),
            Section(
                "3. Unlock and save",
                """
                Type the password if the app asks for one, and choose *Save*. Look among your downloads. Several \
                files come as one ZIP file, which opens with a double-click. Then delete the pictures of the key \
                sheets, also from any cloud copy: together they are the key.
                """),
        ]
    }

    /// `script` says where the rescue script is to be had.
    func otherWays(script: String) -> Section {
        let hosted = directions.address.map {
            "The same app is at `\($0)` for as long as someone keeps it there. "
        }
        return Section(
            "If that does not work",
            "Try another web browser. \(hosted ?? "")A relative may have been sent a copy of the app. On Linux, the "
                + "program coldpress does the same, with `coldpress restore` on the photos. \(script)")
    }

    /// As a text file, for the stick.
    package var note: String {
        let (script, formats, kit) = (StickFile.script.name, StickFile.formats.name, StickFile.kit.name)
        let last = otherWays(
            script:
                "Or ask a friend who knows computers to run \(script), which needs only Python. \(kit) explains "
                + "it, and \(formats) describes every byte for a programmer.")
        let blocks = (sections + [last]).flatMap { section in
            [section.heading.uppercased()]
                + section.paragraphs.map { Text(wording: $0, size: 1).spans.map { $0.string }.joined() }
        }
        return (["HOW TO OPEN THE PAPER BACKUPS"] + blocks).map(Self.wrapped).joined(separator: "\n\n") + "\n"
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
