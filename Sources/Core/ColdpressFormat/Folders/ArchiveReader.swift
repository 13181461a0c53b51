internal import CArchive

/// Reads an archive, entry by entry.
package final class ArchiveReader {
    /// Fills the buffer with the archive's bytes from that offset on.
    package typealias Source = (_ offset: Int64, _ buffer: UnsafeMutableRawBufferPointer) -> Void

    private final class Input {
        let (size, source): (Int64, Source)
        var position: Int64 = 0
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 18, alignment: 16)

        init(size: Int64, source: @escaping Source) { (self.size, self.source) = (size, source) }
        deinit { buffer.deallocate() }
    }

    private let archive = archive_read_new()
    private let input: Input
    private let format: Archive.Format
    /// Whether the entry that `next` gave needs a password.
    package private(set) var isLocked = false
    /// Whether it has told its size. A ZIP may do so only after the content.
    package private(set) var hasSize = true

    package convenience init(tar: [UInt8]) throws(ColdpressError) {
        try self.init(.tar, size: Int64(tar.count)) { offset, buffer in
            tar[Int(offset)...].prefix(buffer.count).withUnsafeBytes { buffer.copyMemory(from: $0) }
        }
    }

    package init(_ format: Archive.Format, size: Int64, source: @escaping Source) throws(ColdpressError) {
        (self.format, input) = (format, Input(size: size, source: source))
        if format == .tar {
            archive_read_support_format_tar(archive)
        } else {
            // Where the list at the end is missing or odd, this reads the entries one after another.
            archive_read_support_format_zip(archive)
            archive_read_set_seek_callback(archive) { _, input, offset, whence in
                guard let input = input.map({ Unmanaged<Input>.fromOpaque($0).takeUnretainedValue() }) else {
                    return -1
                }
                let start =
                    whence == seek_from_end ? input.size : whence == seek_from_here ? input.position : 0
                input.position = min(max(0, start &+ offset), input.size)
                return input.position
            }
        }
        archive_read_set_callback_data(archive, Unmanaged.passUnretained(input).toOpaque())
        archive_read_set_read_callback(archive) { _, input, bytes in
            guard let input = input.map({ Unmanaged<Input>.fromOpaque($0).takeUnretainedValue() }) else {
                return -1
            }
            let count = Int(min(Int64(input.buffer.count), input.size - input.position))
            input.source(input.position, UnsafeMutableRawBufferPointer(rebasing: input.buffer[..<count]))
            input.position += Int64(count)
            bytes?.pointee = UnsafeRawPointer(input.buffer.baseAddress)
            return count
        }
        try Archive.call(archive) { archive_read_open1(archive) }
    }

    deinit { archive_read_free(archive) }

    /// The size is the entry's own claim, holes included: judge it before asking for the content.
    package func next() throws(ColdpressError) -> (entry: Archive.Entry, size: Int)? {
        var header: OpaquePointer?
        // In UTF-8, libarchive would compose a tar's accents. Otherwise it gives up on any name that is not ASCII,
        // and hands it over untouched.
        var entry: Archive.Entry?
        let isMore = try Archive.call(archive, inUTF8: format == .zip) {
            let status = archive_read_next_header(archive, &header)
            entry = header.map(Self.entry)
            return status == ARCHIVE_WARN && format == .zip ? ARCHIVE_OK : status
        }
        guard isMore else { return nil }
        guard let entry, archive_entry_size(header) >= 0 else { throw Archive.failure(of: archive) }
        isLocked = archive_entry_is_encrypted(header) != 0
        hasSize = archive_entry_size_is_set(header) != 0
        return (entry, Int(clamping: archive_entry_size(header)))
    }

    /// The content of the entry that `next` gave, which claimed that size.
    package func content(size: Int) throws(ColdpressError) -> [UInt8] {
        var content = [UInt8](repeating: 0, count: size)
        var (block, count, offset): (UnsafeRawPointer?, Int, Int64) = (nil, 0, 0)
        while case let status = archive_read_data_block(archive, &block, &count, &offset),
            status != ARCHIVE_EOF
        {
            guard status == ARCHIVE_OK, offset >= 0, count >= 0, offset <= Int64(size - count) else {
                throw Archive.failure(of: archive)
            }
            content.withUnsafeMutableBytes {
                UnsafeMutableRawBufferPointer(rebasing: $0[Int(offset)...])
                    .copyMemory(from: UnsafeRawBufferPointer(start: block, count: count))
            }
        }
        return content
    }

    /// The next bytes of that content: none at its end, and nil if it is damaged.
    package func nextPiece() -> [UInt8]? {
        var piece = [UInt8](repeating: 0, count: 1 << 16)
        let count = archive_read_data(archive, &piece, piece.count)
        return count < 0 ? nil : Array(piece.prefix(count))
    }

    private static func entry(from header: OpaquePointer) -> Archive.Entry {
        func path(_ name: UnsafePointer<CChar>?) -> Path {
            Path(bytes: UnsafeRawBufferPointer(start: name, count: name.map { Int(strlen($0)) } ?? 0))
        }
        let type = Archive.FileType(rawValue: archive_entry_filetype(header))
        let kind: Archive.Entry.Kind =
            if let target = archive_entry_hardlink(header) {
                .hardLink(to: path(target))
            } else if type == .link {
                .link(to: path(archive_entry_symlink(header)))
            } else {
                type == .file ? .file : type == .folder ? .folder : .special
            }
        return Archive.Entry(
            path: path(archive_entry_pathname(header)), kind: kind,
            mode: UInt16(archive_entry_mode(header) & 0o777),
            modified: Timestamp(
                seconds: Int64(archive_entry_mtime(header)),
                nanoseconds: UInt32(clamping: archive_entry_mtime_nsec(header))))
    }
}
