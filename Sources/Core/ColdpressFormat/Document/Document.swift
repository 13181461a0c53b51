/// What is backed up: some bytes, and what is needed to put them back as they were.
public struct Document: Sendable, Equatable {
    /// What the content is. Later versions may add kinds.
    public struct Kind: Hashable, Sendable, CustomStringConvertible {
        /// Text that was typed or pasted.
        public static let text = Kind(byte: 0, description: "text")
        /// The bytes of one file.
        public static let file = Kind(byte: 1, description: "file")
        /// Files and folders, as a pax tar archive.
        public static let folder = Kind(byte: 2, description: "folder")

        package let byte: UInt8
        /// `text`, `file` or `folder`.
        public let description: String

        package static let all = [text, file, folder]
    }

    /// What people call the document. One that was chosen is printed in the clear, unless the sheet's options hide it.
    public var title: String
    /// The title, if it was made of file names.
    private var titleFromNames: String?
    /// Whether the title is still that, which nobody chose to show.
    package var isTitledByName: Bool {
        get { title == titleFromNames }
        set { titleFromNames = newValue ? title : nil }
    }
    /// What the content is.
    public package(set) var kind: Kind
    package var pieces: Pieces
    package var bytes: [UInt8] {
        get { pieces.whole }
        set { pieces = Pieces([newValue]) }
    }
    /// Where the document goes, below the folder that it is restored into.
    package var path: Path? {
        didSet { path = path?.confined }
    }
    /// The nine permission bits.
    package var mode: UInt16?
    package var modifiedAt: Timestamp?
    /// When the backup was made.
    package var createdAt: Timestamp?

    /// A document made of text, such as a secret that was typed in.
    public init(text: String, title: String) {
        self.init(bytes: Array(text.utf8), kind: .text, title: title, path: nil)
    }

    /// Without a `title`, the document is called by its name.
    package init(
        bytes: [UInt8], kind: Kind, title: String? = nil, path: Path?, mode: UInt16? = nil,
        modifiedAt: Timestamp? = nil, createdAt: Timestamp? = nil
    ) {
        pieces = Pieces([bytes])
        self.kind = kind
        self.path = path?.confined
        self.title = title ?? Self.defaultTitle(for: self.path)
        titleFromNames = title == nil ? self.title : nil
        self.mode = mode.map { $0 & 0o777 }
        self.modifiedAt = modifiedAt
        self.createdAt = createdAt
    }

    /// The stored path, which is relative and never holds "..". Typed text has none.
    public var name: String? { path.map { String(decoding: $0.bytes, as: UTF8.self) } }

    /// Whether it holds nothing but white space and zeros, as a crash may leave a file.
    package var isBlank: Bool {
        pieces.allSatisfy { $0.allSatisfy { $0 == 0 || $0 == 0x20 || (0x09...0x0D).contains($0) } }
    }

    /// Whether both would be stored alike.
    public static func == (left: Document, right: Document) -> Bool {
        (left.title, left.kind, left.path, left.mode) == (right.title, right.kind, right.path, right.mode)
            && (left.modifiedAt, left.createdAt, left.bytes) == (
                right.modifiedAt, right.createdAt, right.bytes
            )
    }

    static func defaultTitle(for path: Path?) -> String {
        path.map { String(decoding: $0.name.bytes, as: UTF8.self) } ?? ""
    }

    /// Throws if a title that someone chose is too long. A file's name always passes.
    package func checkTitle() throws(ColdpressError) {
        // A letter can carry any number of accents, so the bytes need a bound of their own.
        let isShort = title.count <= Limits.titleCharacters && title.utf8.count <= 32 * Limits.titleCharacters
        guard !isShort, title != Self.defaultTitle(for: path) else { return }
        throw ColdpressError(.overLimit, .titleTooLong(limit: Limits.titleCharacters))
    }
}

extension Path {
    /// The path with all that could lead out of a folder dropped, or nil if that leaves nothing.
    package var confined: Path? {
        let names = Path(bytes: bytes.prefix { $0 != 0 }).components.filter { $0 != ".." }
        return names.isEmpty ? nil : Path(components: names)
    }
}
