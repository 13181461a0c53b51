extension Vault {
    /// Opens every document to its last byte, and looks for keys that should not be there.
    ///
    /// - Returns: The sound documents, and everything that is wrong. Nothing that is wrong is removed.
    public func check() throws -> Listing {
        try withStore(writing: false) { store in
            var listing = try store.listing()
            var sound: [Entry] = []
            for entry in listing.entries {
                try Task.checkCancellation()
                do {
                    _ = try store.document(entry)
                    sound.append(entry)
                } catch let error as ColdpressError {
                    listing.problems.append(Problem(error, documentID: entry.id, title: entry.title))
                }
            }
            listing.entries = sound
            let strays = try folder.keyErrors(in: store.database, among: folder.keys.names())
            listing.problems += ([folder.error(in: store.database)].compactMap(\.self) + strays).map {
                Problem($0)
            }
            return listing
        }
    }

    /// Checks a copy of this vault with the key at hand.
    package func checkCopy(at path: Path) throws -> Listing {
        let copy = VaultFolder(path)
        return try Vault(folder: copy, header: copy.header(), globalKey: globalKey).check()
    }

    /// Removes a document that cannot be opened, and destroys its key if that can be found.
    package func delete(damaged id: String) throws {
        try withStore(writing: true) { try $0.delete(id) }
    }
}
