/// A kind of file that is not read: what to call it, and what to do with it.
package struct UnreadKind: Equatable, Sendable {
    /// Completes "it is ...".
    package let what: String
    package let hint: String

    package init(what: String, hint: String) { (self.what, self.hint) = (what, hint) }

    package static let unknown = UnreadKind(
        what: "not a picture, a PDF, a video, a ZIP archive or text",
        hint: "If it shows sheets, save them as JPEG, PNG or PDF. If it is text, save it as UTF-8.")
    static let empty = UnreadKind(what: "empty", hint: "Copy the file again from where it came.")
    package static let rawPhoto = UnreadKind(
        what: "a raw photo",
        hint: "Export it from a photo app as JPEG at full size, or take the picture again with RAW off.")
    /// Microsoft's container, which Windows uses for `Thumbs.db` too.
    package static let compoundFile = UnreadKind(
        what: "a mail saved by Outlook, or an old office document",
        hint: "Open it, save the attachment, the pictures or the plain text in it, and give those instead.")
    private static let saveAsText = "Open it, save a copy as plain text (.txt), and give that instead."
    /// Its markup can break a line anywhere, which would pass for a typo.
    static let richText = UnreadKind(what: "rich text (RTF)", hint: saveAsText)
    static let placeholder = UnreadKind(
        what: "only iCloud's placeholder for a file", hint: "Download the file itself, and give that instead."
    )
    package static let innerZIP = archive("a ZIP archive within a ZIP archive")

    package static let unusualJPEG = UnreadKind(
        what: "a lossless, hierarchical or 12-bit JPEG, which coldpress does not read",
        hint: "Save it as PNG or as an ordinary JPEG.")

    private static func picture(_ format: String) -> UnreadKind {
        UnreadKind(
            what: "a \(format) picture, which coldpress does not read",
            hint: "Open it in a picture viewer, and save it as PNG or JPEG at full size.")
    }

    private static func archive(_ what: String) -> UnreadKind {
        UnreadKind(what: what, hint: "Unpack it, and give what comes out instead.")
    }

    /// Each signature has a character for each byte.
    private static let signatures: [(offset: Int, bytes: String, kind: UnreadKind)] = [
        (0, "\u{FF}\n", picture("JPEG XL")), (0, "\0\0\0\u{C}JXL ", picture("JPEG XL")),
        (0, "\u{FF}O\u{FF}Q", picture("JPEG 2000")), (0, "\0\0\0\u{C}jP  ", picture("JPEG 2000")),
        (0, "II\u{BC}\u{1}", picture("JPEG XR")), (0, "AT&TFORM", picture("DjVu")),
        (0, "8BPS\0", picture("Photoshop")), (0, "\u{97}JB2\r\n", picture("JBIG2")),
        // Olympus, Panasonic, Fujifilm, Minolta, Sigma and Canon. `TIFFDirectory` finds the others.
        (0, "IIRO\u{8}", rawPhoto), (0, "IIRS\u{8}", rawPhoto), (0, "MMOR\0", rawPhoto),
        (0, "IIU\0", rawPhoto),
        (0, "FUJIFILMCCD-RAW", rawPhoto), (0, "\0MRM", rawPhoto), (0, "FOVb", rawPhoto),
        (0, "II\u{1A}\0\0\0HEAPCCDR", rawPhoto), (0, "II*\0\u{10}\0\0\0CR", rawPhoto),
        (4, "ftypcrx ", rawPhoto),
        (0, "{\\rtf", richText), (0, "\u{EF}\u{BB}\u{BF}{\\rtf", richText),
        (0, "\u{D0}\u{CF}\u{11}\u{E0}", compoundFile),
        (0, "\u{1F}\u{8B}", archive("a file compressed with gzip")),
        (0, "\u{FD}7zXZ\0", archive("a file compressed with xz")),
        (0, "(\u{B5}/\u{FD}", archive("a file compressed with Zstandard")),
        (4, "1AY&SY", archive("a file compressed with bzip2")),
        (0, "7z\u{BC}\u{AF}", archive("a 7-Zip archive")), (0, "Rar!\u{1A}", archive("a RAR archive")),
        (257, "ustar\0", archive("a tar archive")), (257, "ustar  \0", archive("a tar archive")),
    ]

    package func refusal(of name: String) -> ColdpressError {
        ColdpressError(.unsupported, "Passed over \(name): it is \(what).", hint: hint)
    }
}

extension UnreadKind {
    /// Nil unless a file that begins with `head` is of a known kind that is not read.
    init?(head: [UInt8]) {
        let match = Self.signatures.first { offset, bytes, _ in
            head.dropFirst(offset).starts(with: bytes.unicodeScalars.map { UInt8($0.value) })
        }
        let other = Placeholder.iCloud.describes(head) ? UnreadKind.placeholder : match?.kind
        guard let kind = head.isEmpty ? .empty : other else { return nil }
        self = kind
    }
}

extension ColdpressError {
    package static func attachmentsUnread(in pdf: String) -> ColdpressError {
        ColdpressError(
            .unsupported, "Only the pages of \(pdf) were read, and not the files that are attached to it.",
            hint:
                "If it is a portfolio of scans, open it in a PDF viewer, save the attached files, and give those."
        )
    }

    package static func tooManyBytes(_ name: String, limit: Int) -> ColdpressError {
        ColdpressError(
            .overLimit, "\(name) is larger than the limit of \(limit.byteSize).",
            hint: "Check that it is the right file; if so, split it or save it smaller.")
    }
}
