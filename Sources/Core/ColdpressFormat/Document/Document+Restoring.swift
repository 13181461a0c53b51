extension Document {
    /// The stored path or, for a document without one, a name made from its title.
    ///
    /// A vault's batch stores this, so a change to it would have its sets printed again.
    package var restorePath: Path {
        if let path { return path }
        let stem = Path(plainNameFrom: title, leavingRoomFor: 24) ?? (kind == .text ? "secret" : "document")
        return kind == .text ? stem.adding(suffix: ".txt") : stem
    }

    /// Where a restore puts the document, if the disk lets it.
    package var wantedPath: Path { path ?? restorePath.portable }

    /// Whether the content is text that cannot steer a terminal.
    package var isSafeToShow: Bool {
        String(validating: bytes, as: UTF8.self)?.allSatisfy { character in
            ["\n", "\r\n", "\t"].contains(character)
                || !character.unicodeScalars.contains { $0.steersDisplay }
        } ?? false
    }
}
