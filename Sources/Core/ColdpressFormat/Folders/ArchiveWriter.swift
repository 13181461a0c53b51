internal import CArchive

/// Writes an archive in memory, entry by entry.
package final class ArchiveWriter {
    private final class Output {
        var bytes: [UInt8] = []
    }

    private let archive = archive_write_new()
    private let output = Output()

    /// With the `entries` and the `expectedBytes` of content known beforehand, a large archive is never moved as it grows.
    package init(_ format: Archive.Format, for entries: [Archive.Entry] = [], expectedBytes: Int = 0)
        throws(ColdpressError)
    {
        let room = expectedBytes + (entries.count + 1) * 4 * Archive.blockSize
        if expectedBytes > 0 { output.bytes.reserveCapacity(min(room, Limits.documentBytes)) }
        try call {
            format == .tar ? archive_write_set_format_pax(archive) : archive_write_set_format_zip(archive)
        }
        // libarchive converts names from the locale's character set to UTF-8, unless told that they are
        // binary. GNU tar warns about that keyword, so it is kept for archives that need it.
        if !entries.allSatisfy({ $0.hasUTF8Names }) {
            try call { archive_write_set_options(archive, "pax:hdrcharset=BINARY") }
        }
        try call { archive_write_set_bytes_per_block(archive, 0) }
        try call {
            archive_write_open(
                archive, Unmanaged.passUnretained(output).toOpaque(), nil,
                { _, output, bytes, count in
                    guard let output else { return -1 }
                    Unmanaged<Output>.fromOpaque(output).takeUnretainedValue().bytes
                        .append(contentsOf: UnsafeRawBufferPointer(start: bytes, count: count))
                    return count
                }, nil)
        }
    }

    deinit { archive_write_free(archive) }

    package func add(_ entry: Archive.Entry, content: [UInt8] = []) throws(ColdpressError) {
        try begin(entry, size: content.count)
        try write(content)
    }

    /// Starts an entry, whose content then comes by `write`.
    package func begin(_ entry: Archive.Entry, size: Int) throws(ColdpressError) {
        guard let header = archive_entry_new() else { throw Archive.failure(of: archive) }
        defer { archive_entry_free(header) }
        entry.path.withCString { archive_entry_copy_pathname(header, $0) }
        var type = Archive.FileType.file
        switch entry.kind {
        case .file: break
        case .folder: type = .folder
        case .special: type = .pipe
        case .hardLink(let target): target.withCString { archive_entry_copy_hardlink(header, $0) }
        case .link(let target):
            type = .link
            target.withCString { archive_entry_copy_symlink(header, $0) }
        }
        archive_entry_set_mode(header, type.rawValue | UInt32(entry.mode))
        archive_entry_set_size(header, Int64(size))
        archive_entry_set_mtime(header, time_t(entry.modified.seconds), Int(entry.modified.nanoseconds))
        try call { archive_write_header(archive, header) }
    }

    package func write(_ content: [UInt8]) throws(ColdpressError) {
        guard content.isEmpty || archive_write_data(archive, content, content.count) == content.count else {
            throw Archive.failure(of: archive)
        }
    }

    /// What has been written and not yet taken, if that is a megabyte or more.
    package func takePiece() -> [UInt8]? { output.bytes.count < 1 << 20 ? nil : takeAll() }

    private func takeAll() -> [UInt8] {
        defer { output.bytes = [] }
        return output.bytes
    }

    /// All of the archive that has not been taken. Nothing may be added afterwards.
    package func finish() throws(ColdpressError) -> [UInt8] {
        try call { archive_write_close(archive) }
        return takeAll()
    }

    private func call(_ body: () -> Int32) throws(ColdpressError) {
        try Archive.call(archive, inUTF8: true, body)
    }
}

extension Archive.Entry {
    fileprivate var hasUTF8Names: Bool {
        var bytes = path.bytes
        if case .link(let target) = kind { bytes += [0] + target.bytes }
        // glibc drops Unicode's tag characters, which begin so, where it should refuse to convert them.
        return String(validating: bytes, as: UTF8.self) != nil
            && !zip(bytes, bytes.dropFirst()).contains { $0 == (0xF3, 0xA0) }
    }
}
