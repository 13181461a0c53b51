extension KeyFile {
    package init(reading file: File) throws {
        try self.init(bytes: file.readAll(limit: Self.mostBytes) ?? [], subject: file.name)
    }

    /// Takes seconds.
    package func open(with password: Password) throws -> (family: FamilyKey, password: SealingKey) {
        try password.inAnySpelling { try open(with: derivation.key(from: $0, salt: salt)) }
    }
}
