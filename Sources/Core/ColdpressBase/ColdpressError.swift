/// Why an operation failed, and what to do next.
///
/// Apart from `CancellationError` and whatever your own callbacks throw, this is the only error that the
/// library throws.
public struct ColdpressError: Error, Sendable, CustomStringConvertible {
    /// The class of a failure. Later versions may add kinds, so give a `switch` a `default`.
    public struct Kind: Hashable, Sendable, CustomStringConvertible {
        /// A stable name, such as `wrong-password`.
        public let description: String

        /// A file, a folder or a helper program could not be read, written or run.
        public static let system = Kind(description: "system")
        /// The output exists already, and replacing it was not asked for.
        public static let exists = Kind(description: "exists")
        /// The data breaks its format's rules or fails a checksum.
        public static let damaged = Kind(description: "damaged")
        /// The data uses a version, flag or algorithm that this version does not know.
        public static let unsupported = Kind(description: "unsupported")
        /// The input is past a documented limit.
        public static let overLimit = Kind(description: "over-limit")
        /// The request makes no sense as it stands.
        public static let usage = Kind(description: "usage")
        /// A new password is too easy to guess.
        public static let weakPassword = Kind(description: "weak-password")
        /// More codes, typed lines or shares are needed, or none were found.
        public static let incomplete = Kind(description: "incomplete")
        /// The password or key does not open the data, or the data was altered.
        public static let wrongPassword = Kind(description: "wrong-password")
        /// There is no such vault, or no such document in it.
        public static let notFound = Kind(description: "not-found")
        /// Something else changed the vault's document or password first.
        public static let conflict = Kind(description: "conflict")
        /// Sheets are sound, but do not hold what they were compared with.
        package static let differs = Kind(description: "differs")
        /// The person answered no.
        package static let declined = Kind(description: "declined")
        /// The host asked the core to stop.
        package static let stopped = Kind(description: "stopped")
    }

    /// The class of the failure.
    public let kind: Kind
    /// What happened, in a sentence or two.
    public let message: String
    /// What to do next.
    public let hint: String?
    /// The same in terms of the program's commands and options.
    package let programHint: String?
    /// The `errno` of the system call that failed, if one did.
    package let systemCode: Int32?

    /// A `hint` takes the place of the message's own.
    package init(_ kind: Kind, _ message: Message, hint: String? = nil, systemCode: Int32? = nil) {
        let hint = hint ?? message.hint
        self.init(kind, message.text, hint, message.programHint ?? hint, systemCode)
    }

    /// For a text that is put together from several of the catalogue's.
    package init(_ kind: Kind, saying text: String, hint: String? = nil) {
        self.init(kind, text, hint, hint, nil)
    }

    private init(
        _ kind: Kind, _ message: String, _ hint: String?, _ programHint: String?, _ systemCode: Int32?
    ) {
        self.kind = kind
        self.message = message
        self.hint = hint
        self.programHint = programHint
        self.systemCode = systemCode
    }

    /// The same failure and the same next step, told otherwise.
    package func saying(_ message: String, as kind: Kind? = nil) -> ColdpressError {
        ColdpressError(kind ?? self.kind, message, hint, programHint, systemCode)
    }

    /// The message, then the hint.
    public var description: String { hint.map { "\(message) \($0)" } ?? message }
}
