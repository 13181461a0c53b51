// Pages are laid out a part at a time. The host then has each drawn, reads it back, and has that checked.

nonisolated(unsafe) private var current: Printout?
/// Those of the set that was sealed last.
nonisolated(unsafe) var ownKeySheets: KeySheets?

/// Makes these the pages to draw, once their codes are proved to give the document.
func layOut(_ printout: Printout) throws(ColdpressError) -> Wire.Part {
    current = nil
    try printout.check?.whole()
    current = printout
    return .init(
        pages: printout.pages.count, isChecked: printout.check != nil, title: printout.title?.typesettable)
}

/// Frees the last set before the next is read.
func forgetPages() { current = nil }

extension Core {
    static func draw(page: Int) throws(ColdpressError) -> Wire.Drawing {
        guard let current else { throw nothingChosen }
        return .init(try current.pages[page].draw(.host))
    }

    static func readBack(pixels: Bytes, width: Int, height: Int) -> [String] {
        let image = GrayImage(width: width, height: height, pixels: pixels)
        return PictureScan(Pixels(image: image, flaw: nil), source: "", runner: .plain).codes.map { $0.text }
    }

    static func checkPage(page: Int, codes: [String]) throws(ColdpressError) {
        guard let check = current?.check else { throw nothingChosen }
        try check.page(page, codes)
    }

    static func layOutKeySheet(number: Int, paper: Wire.Stationery) throws(ColdpressError) -> Wire.Part {
        if let ownKeySheets { return try layOut(ownKeySheets.sheets[number - 1]) }
        guard let family else { throw noLock }
        return try layOut(
            KeySheets(of: family.key, paper: Paper(paper.size), directions: Directions(paper)).sheets[
                number - 1])
    }

    static func layOutKit(app: Bytes, paper: Wire.Stationery) throws(ColdpressError) -> Wire.Part {
        let directions = Directions(paper)
        guard let app = PaperApp(parts: app, languages: directions.allLanguages) else {
            throw ColdpressError(.damaged, .appDamaged)
        }
        return try layOut(AppPages.printout(of: app, directions: directions, paper: Paper(paper.size)))
    }

    static func layOutSetAgain(id: String, paper: Wire.Stationery, day: String) throws(ColdpressError)
        -> Wire.Part
    {
        pile.prove(runner: .plain)
        let proof = try pile.proof(of: pile.choose(SetID(id)))
        let listed = Audit(of: pile).census?.listed ?? []
        let entry = listed.first { $0.setID == proof.payload.setID }
        var options = SheetOptions()
        options.take(paper)
        let total = listed.map { $0.number }.max() ?? 1
        let backup = try Backup(
            reprinting: proof, title: entry?.title, today: day, options: options,
            position: entry.map { ($0.number, total) })
        return try layOut(backup.printout)
    }

    static func layOutWornPages(paper: Wire.Stationery, day: String) throws(ColdpressError) -> Wire.Part {
        let (worn, directions, paper) = (
            Outlook(of: pile, hasUnread: false).worn, Directions(paper), Paper(paper.size)
        )
        var parts: [Printout] = []
        if let index = worn.index {
            parts.append(
                try IndexPages(index, day: day, paper: paper, directions: directions, ruler: .host).printout
            )
        }
        for page in worn.ownersPages {
            parts.append(try page.printout(paper: paper, ruler: .host, language: directions.language))
        }
        guard let first = parts.first else { throw nothingChosen }
        return try layOut(first.followed(by: Array(parts.dropFirst())))
    }

    static func zipStick(
        app: Bytes, kit: Bytes, script: Bytes, formats: Bytes, paper: Wire.Stationery, now: Double
    )
        throws(ColdpressError) -> Bytes
    {
        let writer = try ArchiveWriter(.zip)
        for (path, content) in HeirsGuide(Directions(paper)).stick(
            app: app, kit: kit, script: script, formats: formats)
        {
            try writer.add(
                .init(path: path, kind: .file, mode: 0o644, modified: Timestamp(milliseconds: now)),
                content: content)
        }
        return try writer.finish()
    }
}

extension Paper {
    /// By the name that the host has from `choices`.
    init(_ name: String) { self = Paper(name: name) ?? .a4 }
}

extension Directions {
    init(_ paper: Wire.Stationery) {
        self = (try? Directions(appAddress: paper.appAddress)) ?? Directions()
        language = Language(pack: paper.language)
        holderLanguages = paper.holderLanguages.map { Language(pack: $0) }
    }
}

extension SheetOptions {
    mutating func take(_ stationery: Wire.Stationery) {
        let directions = Directions(stationery)
        appURL = directions.address
        (paper, language, holderLanguages) = (
            Paper(stationery.size), directions.language, directions.holderLanguages
        )
    }
}
