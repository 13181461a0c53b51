extension KeyFile {
    package init(reading file: File) throws {
        try self.init(bytes: file.readAll(limit: Self.mostBytes) ?? [], subject: file.name)
    }

    /// Takes seconds.
    package func open(with password: Password) throws -> (family: FamilyKey, password: SealingKey) {
        try open(with: derivation.key(from: password, salt: salt))
    }
}
