extension Backup {
    /// What the person should know before printing, such as a letter of the title that no font has.
    public var warnings: [String] {
        let (missing, folder) = (String(clearText.missingGlyphs), printout.keySheets?.split.folder)
        let boxes =
            "No installed font has \(missing.quoted), so the pages show boxes instead. The backup "
            + "itself is whole. Install the Noto fonts (fonts-noto-core, fonts-noto-cjk) and make it again."
        let key = folder.map {
            "Until it is deleted, \($0) holds the whole key, and so may the printer's memory. Print the "
                + "key sheets on a printer that you control, hand them out, then delete the files."
        }
        return [missing.isEmpty ? nil : boxes, key, folder.flatMap(Disk.exposure)].compactMap(\.self)
    }
}

extension BackupPlan {
    package init(_ document: Document, options: SheetOptions, now: Timestamp = .now) throws {
        try self.init(document, options: options, now: now, day: Timestamp.now.date.isoDay)
    }
}
