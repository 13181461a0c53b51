/// A file in a vault's folder whose name says who is at work on what. Unlike a lock, every mount shows it.
struct Claim: Equatable {
    enum Subject: Equatable {
        /// The whole vault. The file is empty.
        case turn
        /// The next `vault.json`, which the file holds.
        case header
        /// The name of a key that its row does not use yet. The file is empty.
        case key(String)
    }

    let claimant: Claimant
    let subject: Subject

    var name: Path {
        switch subject {
        case .turn: Path("claim.\(claimant).turn")
        case .header: Path("claim.\(claimant).header")
        case .key(let name): Path("claim.\(claimant).\(name)")
        }
    }

    var keyName: String? { if case .key(let name) = subject { name } else { nil } }
}

extension Claim {
    init?(name: Path) {
        let parts = name.string.split(separator: ".")
        guard parts.count == 3, parts[0] == "claim", let claimant = Claimant(parts[1]) else { return nil }
        let subject: Subject? =
            switch String(parts[2]) {
            case "turn": .turn
            case "header": .header
            case let key: KeyFiles.isWellFormed(key) ? .key(key) : nil
            }
        guard let subject else { return nil }
        self.init(claimant: claimant, subject: subject)
        guard self.name == name else { return nil }
    }
}
