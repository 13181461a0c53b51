import Foundation

extension Document {
    /// A document made of bytes in memory. `name` is the file name that a restore gives it.
    public init(_ content: Data, name: String, title: String? = nil) {
        self.init(bytes: [UInt8](content), kind: .file, title: title, path: Path(name))
    }

    /// The document's bytes.
    public var content: Data {
        get { Data(bytes) }
        set { bytes = [UInt8](newValue) }
    }

    /// When the file was last changed before its backup.
    public var modified: Date? { modifiedAt?.date }
    /// When the backup was made.
    public var backedUp: Date? { createdAt?.date }
}
