// Making one set: a document, then a plan, then a backup.

nonisolated(unsafe) private var planned: BackupPlan?

extension Core {
    static func choices(country: String) -> Wire.Choices {
        .init(
            paper: Paper(usualIn: country).name, mostKeySheets: SLIP39.mostShares,
            mostSparePages: Redundancy.sparePageCounts.upperBound,
            densities: Density.fixed.map { .init(name: $0.name, bytes: CodeGrid($0).usualPayload) })
    }

    static func plan(wishes: Wire.Wishes, now: Double, day: String) throws(ColdpressError) -> Wire.Plan {
        func given(_ text: String) -> String? { text.isEmpty ? nil : text }
        planned = nil
        var options = SheetOptions()
        options.note = given(wishes.note)
        options.hidesTitle = wishes.hidesTitle
        options.take(wishes.paper)
        options.density = Density(name: wishes.density) ?? options.density
        options.ink = Ink(name: wishes.ink)
        options.appURL = given(wishes.appAddress)
        options.sparePages = wishes.sparePages < 0 ? nil : wishes.sparePages
        options.lockRoom = wishes.hasTwoLocks ? Locks.room(password: true, shares: true) : 0
        let document =
            wishes.text.isEmpty
            ? try takeChosenDocument(title: given(wishes.title))
            : Document(text: wishes.text, title: wishes.title)
        let plan = try BackupPlan(document, options: options, now: Timestamp(milliseconds: now), day: day)
        planned = plan
        return .init(pages: plan.pageCount, promise: plan.cut.promise.sentence, knownWords: plan.knownWords)
    }

    static func seal(keySheets: Wire.SealKeySheets?) throws(ColdpressError) -> Wire.Sealed {
        let name = planned.flatMap {
            $0.options.hidesTitle || $0.document.title.isEmpty ? nil : $0.document.title
        }
        let backup = try sealPlanned(split: keySheets)
        ownKeySheets = backup.printout.keySheets
        return .init(
            id: backup.setID.description, promise: backup.promise,
            fileName: name.flatMap { Path(fileNameFrom: $0, leavingRoomFor: 24) }?.description,
            part: try layOut(backup.printout))
    }
}

/// The document leaves memory with this call, before the check decrypts a copy.
@inline(never) private func sealPlanned(split: Wire.SealKeySheets?) throws(ColdpressError) -> Backup {
    guard let plan = planned.take() else { throw nothingChosen }
    if let split {
        return try Backup(
            plan, split: KeySplit(needed: split.needed, total: split.total, folder: nil), password: ownKey)
    }
    guard let ownKey else { throw noLock }
    return try Backup(plan, key: SealingKey(password: ownKey, shares: family?.key.split.sealingKey))
}
