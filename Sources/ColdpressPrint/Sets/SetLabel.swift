import ColdpressBase
import Foundation

/// What a set's pages say in the clear, beside what its frames tell.
package struct SetLabel: Sendable {
    /// What opens the set.
    package enum Lock: Hashable, Sendable {
        case password
        /// Any `k` of `n` key sheets.
        case shares(Int, Int)
        case none
    }

    /// Nil when it is hidden.
    package var title: String?
    package var note: String?
    /// Nil for a reprint that was made without the password.
    package var madeOn: Date?
    package var reprintedOn: Date?
    /// The set's place in a batch.
    package var position: (number: Int, of: Int)?
    package var lock: Lock

    package init(
        title: String?, note: String? = nil, madeOn: Date? = Date(), reprintedOn: Date? = nil,
        position: (number: Int, of: Int)? = nil, lock: Lock
    ) {
        self.title = title
        self.note = note
        self.madeOn = madeOn
        self.reprintedOn = reprintedOn
        self.position = position
        self.lock = lock
    }
}

extension SetLabel {
    var kind: String { lock == .none ? "Paper backup, not encrypted" : "Encrypted paper backup" }

    var heading: String { title?.nonBlank ?? "Paper backup" }

    /// "made on 2031-04-09 · set 17 of 300".
    var origin: String {
        [
            madeOn.map { "made on \($0.isoDay)" }, reprintedOn.map { "reprinted on \($0.isoDay)" },
            position.map { "set \($0.number) of \($0.of)" },
        ].compactMap(\.self).joined(separator: "  ·  ")
    }

    /// Two lines for a stranger: what this is, and how to restore it. They name no address that could lapse.
    var explanation: [String] {
        let what =
            lock == .none
            ? "These codes hold a document, backed up with the free program coldpress. "
                + "*It is not encrypted: anyone can read it.*"
            : "These codes hold an encrypted document, backed up with the free program coldpress. "
                + "Keep them dry, flat and out of the sun."
        let how =
            switch lock {
            case .password: "`coldpress restore` on the photos, with the password."
            case .shares(let needed, let all):
                "`coldpress restore` on the photos, with \(needed) of the \(all) key sheets."
            case .none: "`coldpress restore --no-encrypt` on the photos."
            }
        return [
            what,
            "To get it back, photograph each page and run \(how) Without coldpress, use its rescue kit.",
        ]
    }

    /// What stands before the line to fill in by pen.
    var reminder: String? {
        switch lock {
        case .password: "Where the password is kept (never the password itself):"
        case .shares: "Who holds the key sheets:"
        case .none: nil
        }
    }

    /// The note, whole, in `height`: its line breaks give way first, and then its size.
    func note(size: Double, width: Double, height: Double) -> Text? {
        guard let lines = note?.nonBlank?.split(whereSeparator: \.isNewline) else { return nil }
        func text(separator: String) -> Text {
            let words = lines.map {
                $0.split(whereSeparator: \.isWhitespace).joined(separator: " ").typesettable
            }
            return Text(words.joined(separator: separator), .serif, size: size, leading: 1.25).wrapped(
                to: width)
        }
        let asWritten = text(separator: "\n")
        return asWritten.height <= height ? asWritten : text(separator: "  ").fitted(height: height)
    }
}

extension String {
    var nonBlank: String? { allSatisfy(\.isWhitespace) ? nil : self }
}
