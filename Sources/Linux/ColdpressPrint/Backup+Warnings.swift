extension Backup {
    /// What the person should know before printing, such as a letter of the title that no font has.
    public var warnings: [String] {
        let missing = String(clearText.missingGlyphs)
        let boxes = String.pagesLackFont(missing: missing.quoted)
        return (missing.isEmpty ? [] : [boxes]) + (printout.keySheets?.split.warnings ?? [])
    }
}

extension BackupPlan {
    package init(_ document: Document, options: SheetOptions, now: Timestamp = .now) throws {
        try self.init(document, options: options, now: now, day: Timestamp.now.date.isoDay)
    }
}
