internal import CArchive

/// What reading and writing archives share. In this folder, libarchive is called; nowhere else.
package enum Archive {
    package enum Format {
        /// A folder's own form: pax, without owners. Names pass through byte for byte.
        case tar
        /// What photo services hand out, and what every computer unpacks. Names are UTF-8.
        case zip
    }

    package struct Entry: Sendable {
        package enum Kind: Sendable, Equatable {
            case file, folder
            case link(to: Path)
            /// Another name for an earlier entry.
            case hardLink(to: Path)
            /// A device, pipe or socket.
            case special
        }

        package var path: Path
        package var kind: Kind
        package var mode: UInt16
        package var modified: Timestamp

        package init(path: Path, kind: Kind, mode: UInt16, modified: Timestamp) {
            (self.path, self.kind, self.mode, self.modified) = (path, kind, mode, modified)
        }
    }

    /// Bytes in a tar's header, and the unit to which its contents are padded.
    package static let blockSize = 512

    /// The bits of a mode that give a file's type, as libarchive has them on every system.
    enum FileType: UInt32 {
        case pipe = 0o010000
        case folder = 0o040000
        case file = 0o100000
        case link = 0o120000
    }

    /// Makes a call with a character set, on this thread only: libarchive converts names to and from the locale's.
    /// One warning passes, that a name was left unconverted. Returns false at the end of the archive.
    @discardableResult
    static func call(_ archive: OpaquePointer?, inUTF8: Bool = false, _ body: () -> Int32)
        throws(ColdpressError) -> Bool
    {
        guard archive != nil, let locale = character_locale(inUTF8 ? "C.UTF-8" : "C") ?? character_locale("C")
        else {
            throw .unsoundArchive(.archiveLacksMemory, kind: .system)
        }
        let previous = uselocale(locale)
        let status = body()
        uselocale(previous)
        freelocale(locale)
        guard status >= ARCHIVE_OK || status == ARCHIVE_WARN && archive_errno(archive) == unconverted_name
        else {
            throw failure(of: archive)
        }
        return status != ARCHIVE_EOF
    }

    static func failure(of archive: OpaquePointer?) -> ColdpressError {
        .unsoundArchive(
            archive_error_string(archive).map { String(cString: $0).printable } ?? String.entryMalformed)
    }
}

extension ColdpressError {
    package static func unsoundArchive(_ reason: String, kind: Kind = .damaged) -> ColdpressError {
        ColdpressError(kind, .unsoundArchive(reason: reason))
    }
}
