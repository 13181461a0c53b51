// Making a binder's editions. The first is a revision of an empty index.

nonisolated(unsafe) private var binder: (index: BinderIndex, contents: BinderContents)?
nonisolated(unsafe) private var revision: Revision?

extension Core {
    static func findBinder() throws(ColdpressError) -> Wire.FoundBinder {
        let index = try pile.indexToContinue()
        return .init(
            index: try index?.payload().bytes, keyFile: try pile.ownersPage(fitting: index)?.file.bytes)
    }

    static func openBinder(index bytes: Bytes?, title: String, printsNames: Bool) throws(ColdpressError)
        -> Wire.Shelf
    {
        guard let key = family?.key else { throw noLock }
        var (index, contents) = (
            BinderIndex(beginning: title.isEmpty ? key.label.title : title), BinderContents()
        )
        contents.printsNames = printsNames
        if let bytes {
            index = try BinderIndex(Payload(bytes: bytes))
            contents = try index.contents(under: key)
        }
        guard !contents.hasRecipients else { throw ColdpressError(.unsupported, .binderHasRecipients) }
        binder = (index, contents)
        return .init(
            title: index.title?.printable, edition: index.edition.number,
            holders: key.label.holders.map { $0.printable },
            needed: key.needed, total: key.total, isComplete: index.isComplete,
            documents: zip(index.sets, contents.items).map { set, item in
                .init(
                    number: set.number, id: set.setID.description, path: item.path.description,
                    pages: set.pageCount,
                    made: 1000 * Double(item.created.seconds))
            })
    }

    static func weigh(look: Wire.Look, isReduced: Bool) throws(ColdpressError) -> Wire.Weight {
        let plan = try BackupPlan(
            takeChosenDocument(), options: SheetOptions(look), now: Timestamp(seconds: 0), day: "")
        return .init(
            pages: plan.pageCount, digest: plan.document.digest(isReduced: isReduced),
            isBlank: plan.document.isBlank)
    }

    static func revise(choices: [Wire.Choice], removed: [Int]) throws(ColdpressError) -> [Wire.Fate] {
        guard let (index, contents) = binder else { throw nothingChosen }
        let choices = choices.map {
            Revision.Choice(
                path: Path(bytes: Array($0.path.utf8)), digest: $0.digest, isBlank: $0.isBlank,
                isRenewed: $0.isRenewed, isReduced: $0.isReduced)
        }
        let next = Revision(of: index, contents: contents, choices: choices, removing: Set(removed))
        revision = next
        return next.outcomes.map { outcome in
            let step: Wire.FateStep =
                switch outcome.step {
                case .make: .make
                case .keep: .keep
                case .hold: .hold
                }
            return .init(number: outcome.number, step: step)
        }
    }

    static func layOutDocument(choice: Int, isReduced: Bool, look: Wire.Look, now: Double, day: String)
        throws(ColdpressError)
        -> Wire.Part
    {
        forgetPages()
        return try layOut(
            sealChosen(choice, isReduced: isReduced, look: look, now: Timestamp(milliseconds: now), day: day)
                .printout)
    }

    static func layOutIndex(paper: Wire.Stationery, day: String) throws(ColdpressError) -> Wire.Published {
        guard let (index, record) = try revision?.publish(under: ownedFamily().key) else {
            throw nothingChosen
        }
        let pages = try IndexPages(
            index, day: day, paper: Paper(paper.size), directions: Directions(paper), ruler: .host)
        return .init(
            edition: index.edition.number, record: record.bytes,
            sets: index.sets.map { .init(number: $0.number, id: $0.setID.description) },
            part: try layOut(pages.printout))
    }

    static func layOutCover(namesHolders: Bool, paper: Wire.Stationery) throws(ColdpressError) -> Wire.Part {
        try layOut(
            Cover(
                of: ownedFamily().key, title: binder?.index.title, namesHolders: namesHolders,
                paper: Paper(paper.size), language: Language(pack: paper.language)
            ).printout)
    }

    static func layOutOwnersPage(paper: Wire.Stationery) throws(ColdpressError) -> Wire.Part {
        let (key, file) = try ownedFamily()
        return try layOut(
            OwnersPage(file, of: key).printout(
                paper: Paper(paper.size), ruler: .host, language: Language(pack: paper.language)))
    }

    static func judgeEdition(record bytes: Bytes) throws(ColdpressError) -> Wire.Filing {
        pile.prove(runner: .plain)
        guard let record = Binder(bytes: bytes) else { throw nothingChosen }
        switch Filing(of: record, seenIn: pile) {
        case .conflict(let error):
            return .conflict(words: .init(error))
        case .waiting(let sets, let isIndexUnseen):
            return .waiting(
                sets: sets.map { $0.description }, isIndexUnseen: isIndexUnseen, isFileOnly: pile.isFileOnly)
        case .onPaper(let advice):
            return .onPaper(
                oldIndex: advice.oldIndex, mayGo: advice.mayGo.map { $0.setID.description },
                toKeep: advice.toKeep.map {
                    .init(id: $0.setID.description, step: $0.fate.step)
                })
        }
    }
}

private func ownedFamily() throws(ColdpressError) -> (key: FamilyKey, file: KeyFile) {
    guard let family else { throw noLock }
    return family
}

/// The document leaves memory with this call, before the check decrypts a copy.
@inline(never) private func sealChosen(
    _ choice: Int, isReduced: Bool, look: Wire.Look, now: Timestamp, day: String
)
    throws(ColdpressError) -> Backup
{
    guard var next = revision.take(), let ownKey else { throw nothingChosen }
    let (outcome, date) = (next.outcomes[choice], next.date(at: now))
    var (document, options) = (try takeChosenDocument(), SheetOptions(look))
    let path = isReduced ? ReducedCopy.path(of: document.bytes, from: outcome.path) : outcome.path
    let pieces = document.pieces
    document = Document(bytes: [], kind: .file, path: path, modifiedAt: document.modifiedAt)
    document.pieces = pieces
    options.printsNames = next.printsNames
    let backup = try Backup(
        BackupPlan(document, options: options, now: date, day: day),
        key: SealingKey(password: ownKey, shares: ownedFamily().key.split.sealingKey),
        position: (outcome.number, next.highestNumber))
    next.add(
        .init(number: outcome.number, setID: backup.setID, pageCount: backup.pageCount, title: nil),
        of: .init(
            path: outcome.path, digest: document.digest(isReduced: isReduced), isBlank: document.isBlank,
            created: date, isReduced: isReduced))
    revision = next
    return backup
}

extension SheetOptions {
    fileprivate init(_ look: Wire.Look) {
        self.init()
        take(look.paper)
        density = look.density.flatMap { Density(name: $0) } ?? density
        sparePages = look.hasSparePages ? Redundancy.defaultSparePages : nil
        lockRoom = Locks.room(password: true, shares: true)
    }
}

extension Document {
    /// What a binder knows it by.
    fileprivate func digest(isReduced: Bool) -> [UInt8] {
        (isReduced ? ReducedCopy.original(of: bytes) : nil) ?? sha256(of: pieces)
    }
}
