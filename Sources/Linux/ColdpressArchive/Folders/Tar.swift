import CArchive
import Glibc

/// Writes and reads tar archives in memory, with libarchive. Names pass through byte for byte.
package enum Tar {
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
            self.path = path
            self.kind = kind
            self.mode = mode
            self.modified = modified
        }
    }

    /// Bytes in a header, and the unit to which contents are padded.
    static let blockSize = 512

    private typealias WriteCallback =
        @convention(c) (OpaquePointer?, UnsafeMutableRawPointer?, UnsafeRawPointer?, Int) -> Int

    private final class Output {
        var bytes: [UInt8] = []
    }

    /// A pax archive, without owners. `content` gives a file's bytes, or nil to leave the file out.
    /// With `expectedBytes` of content known beforehand, a large archive is never moved as it grows.
    package static func write(
        _ entries: [Entry], expectedBytes: Int = 0, content: (_ position: Int) throws -> [UInt8]?
    ) throws
        -> [UInt8]
    {
        let output = Output()
        output.bytes.reserveCapacity(
            min(expectedBytes + (entries.count + 1) * 4 * blockSize, Limits.documentBytes))
        guard let archive = archive_write_new() else { throw outOfMemory }
        defer { withExtendedLifetime(output) { _ = archive_write_free(archive) } }
        // libarchive converts names from the locale's character set to UTF-8, unless told that they are
        // binary. GNU tar warns about that keyword, so it is kept for archives that need it.
        try withCharacterSet(of: "C.UTF-8") {
            try check(archive_write_set_format_pax(archive), archive)
            if !entries.allSatisfy(\.hasUTF8Names) {
                try check(archive_write_set_options(archive, "pax:hdrcharset=BINARY"), archive)
            }
            try check(archive_write_set_bytes_per_block(archive, 0), archive)
            let append: WriteCallback = { _, output, bytes, count in
                guard let output else { return -1 }
                Unmanaged<Output>.fromOpaque(output).takeUnretainedValue().bytes
                    .append(contentsOf: UnsafeRawBufferPointer(start: bytes, count: count))
                return count
            }
            try check(
                archive_write_open(archive, Unmanaged.passUnretained(output).toOpaque(), nil, append, nil),
                archive)
            for (position, entry) in entries.enumerated() {
                guard let bytes = entry.kind == .file ? try content(position) : [] else { continue }
                try write(entry, size: bytes.count, to: archive)
                guard bytes.isEmpty || archive_write_data(archive, bytes, bytes.count) == bytes.count else {
                    throw failure(of: archive)
                }
            }
            try check(archive_write_close(archive), archive)
        }
        return output.bytes
    }

    private static func write(_ entry: Entry, size: Int, to archive: OpaquePointer) throws {
        guard let header = archive_entry_new() else { throw outOfMemory }
        defer { archive_entry_free(header) }
        entry.path.withCString { archive_entry_copy_pathname(header, $0) }
        var type: mode_t = S_IFREG
        switch entry.kind {
        case .file: break
        case .folder: type = S_IFDIR
        case .special: type = S_IFIFO
        case .hardLink(let target): target.withCString { archive_entry_copy_hardlink(header, $0) }
        case .link(let target):
            type = S_IFLNK
            target.withCString { archive_entry_copy_symlink(header, $0) }
        }
        archive_entry_set_mode(header, type | mode_t(entry.mode))
        archive_entry_set_size(header, Int64(size))
        archive_entry_set_mtime(header, Int(entry.modified.seconds), Int(entry.modified.nanoseconds))
        try check(archive_write_header(archive, header), archive)
    }

    /// Calls `visit` with each entry, its size, and a function that reads its content.
    ///
    /// The size is the entry's own claim, holes included: judge it before asking for the content.
    package static func read(
        _ tar: [UInt8], visit: (Entry, _ size: Int, _ content: () throws -> [UInt8]) throws -> Void
    ) throws {
        try tar.withUnsafeBytes { tar in
            guard let archive = archive_read_new() else { throw outOfMemory }
            defer { archive_read_free(archive) }
            // In a UTF-8 locale libarchive would compose accents. In this one it gives up on any name that
            // is not ASCII, and hands it over untouched.
            try withCharacterSet(of: "C") {
                try check(archive_read_support_format_tar(archive), archive)
                try check(archive_read_open_memory(archive, tar.baseAddress, tar.count), archive)
                var next: OpaquePointer?
                while case let status = archive_read_next_header(archive, &next), status != ARCHIVE_EOF {
                    try check(status, archive)
                    guard let header = next, archive_entry_size(header) >= 0 else {
                        throw failure(of: archive)
                    }
                    let size = Int(archive_entry_size(header))
                    try visit(entry(from: header), size) { try content(of: archive, size: size) }
                }
            }
        }
    }

    private static func entry(from header: OpaquePointer) -> Entry {
        let type = archive_entry_filetype(header)
        let kind: Entry.Kind =
            if let target = archive_entry_hardlink(header) {
                .hardLink(to: Path(cString: target))
            } else if type == S_IFLNK {
                .link(to: archive_entry_symlink(header).map(Path.init(cString:)) ?? "")
            } else {
                type == S_IFREG ? .file : type == S_IFDIR ? .folder : .special
            }
        return Entry(
            path: archive_entry_pathname(header).map(Path.init(cString:)) ?? "", kind: kind,
            mode: UInt16(archive_entry_mode(header) & 0o777),
            modified: Timestamp(
                seconds: Int64(archive_entry_mtime(header)),
                nanoseconds: UInt32(clamping: archive_entry_mtime_nsec(header))))
    }

    private static func content(of archive: OpaquePointer, size: Int) throws -> [UInt8] {
        var content = [UInt8](repeating: 0, count: size)
        var (block, count, offset): (UnsafeRawPointer?, Int, Int64) = (nil, 0, 0)
        while case let status = archive_read_data_block(archive, &block, &count, &offset),
            status != ARCHIVE_EOF
        {
            guard status == ARCHIVE_OK, offset >= 0, count >= 0, Int(offset) <= size - count else {
                throw failure(of: archive)
            }
            content.withUnsafeMutableBytes {
                UnsafeMutableRawBufferPointer(rebasing: $0[Int(offset)...])
                    .copyMemory(from: UnsafeRawBufferPointer(start: block, count: count))
            }
        }
        return content
    }

    /// Runs `body` with the character set of a locale, on this thread only.
    private static func withCharacterSet(of name: String, _ body: () throws -> Void) throws {
        guard let locale = character_locale(name) ?? character_locale("C") else { throw outOfMemory }
        let previous = uselocale(locale)
        defer {
            uselocale(previous)
            freelocale(locale)
        }
        try body()
    }

    /// Lets one warning pass: that a name was left unconverted.
    private static func check(_ status: Int32, _ archive: OpaquePointer) throws {
        guard status == ARCHIVE_OK || status == ARCHIVE_WARN && archive_errno(archive) == EILSEQ else {
            throw failure(of: archive)
        }
    }

    private static func failure(of archive: OpaquePointer) -> ColdpressError {
        .unsoundArchive(
            archive_error_string(archive).map { String(cString: $0).printable } ?? "an entry is malformed")
    }

    private static let outOfMemory = ColdpressError(systemCode: ENOMEM, action: "work on the archive")
}

extension Tar.Entry {
    fileprivate var hasUTF8Names: Bool {
        var bytes = path.bytes
        if case .link(let target) = kind { bytes += [0] + target.bytes }
        // glibc drops Unicode's tag characters, which begin so, where it should refuse to convert them.
        return String(validating: bytes, as: UTF8.self) != nil && !bytes.contains([0xF3, 0xA0])
    }
}

extension ColdpressError {
    static func unsoundArchive(_ reason: String, kind: Kind = .damaged) -> ColdpressError {
        ColdpressError(
            kind, "The folder's archive cannot be used: \(reason).",
            hint:
                "Nothing was unpacked. Write the document to a file to get the tar itself, and look into it.",
            remedy: .takeArchiveWhole)
    }
}
