extension Vault {
    /// Unlocks through the keyring. Nil if that was never asked for, or the keyring is absent, locked or stale.
    package init?(remembered folder: VaultFolder) throws {
        let header = try folder.header()
        guard let wrapped = header.keyringWrappedKey,
            let key = Keyring(vaultID: header.id).keys().lazy.compactMap({
                KeyWrap.unwrap(wrapped, under: $0)
            }).first
        else { return nil }
        self.init(folder: folder, header: header, globalKey: key)
    }

    /// Lets the keyring unlock the vault from now on. It gets a random key, never the password.
    package func remember() throws {
        let key = Key.random()
        // The keyring may wait for an answer on the screen, so the vault is not locked meanwhile.
        try Keyring(vaultID: id).store(key, for: folder.path)
        try changeHeader { $0.keyringWrappedKey = KeyWrap.wrap(globalKey, under: key) }
    }
}

extension VaultFolder {
    /// Makes the keyring's entry useless for this vault, then tries to remove it. Needs no key.
    ///
    /// - Returns: Whether the vault was remembered, and whether an entry was removed.
    package func forget() throws -> (wasRemembered: Bool, removedEntry: Bool) {
        let header = try locked(writing: header().isRemembered) { turn, header in
            var changed = header
            changed.keyringWrappedKey = nil
            if header.isRemembered { try write(changed, replacing: true, in: turn) }
            return header
        }
        let keyring = Keyring(vaultID: header.id)
        // A vault that was moved has its entry under the old folder.
        return (
            header.isRemembered, keyring.clear(for: path) || header.isRemembered && keyring.clear(for: nil)
        )
    }
}
