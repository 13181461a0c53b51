import CTIFF
import Glibc

/// Owns one libtiff reader. It keeps its own position in the file, so that pages can be read side by side,
/// and keeps the library from printing.
final class TIFFHandle {
    private final class Cursor {
        let file: SourceBytes
        let size: Int
        var position = 0

        init(_ file: SourceBytes) {
            (self.file, size) = (file, file.count)
        }

        static func at(_ address: thandle_t?) -> Cursor? {
            address.map { Unmanaged<Cursor>.fromOpaque($0).takeUnretainedValue() }
        }
    }

    let pointer: OpaquePointer
    private let cursor: Cursor

    var failure: ColdpressError { Self.failure(cursor.file) }

    init(_ file: SourceBytes) throws {
        let cursor = Cursor(file)
        let options = TIFFOpenOptionsAlloc()
        defer { TIFFOpenOptionsFree(options) }
        TIFFOpenOptionsSetMaxSingleMemAlloc(options, tmsize_t(ScanLimits.heldBytes))
        TIFFOpenOptionsSetErrorHandlerExtR(options, { _, _, _, _, _ in 1 }, nil)
        TIFFOpenOptionsSetWarningHandlerExtR(options, { _, _, _, _, _ in 1 }, nil)
        let read: TIFFReadWriteProc = { address, start, count in
            guard let cursor = Cursor.at(address), count >= 0,
                let filled = try? cursor.file.read(
                    at: cursor.position, into: .init(start: start, count: Int(count)))
            else { return -1 }
            cursor.position += filled
            return tmsize_t(filled)
        }
        let seek: TIFFSeekProc = { address, offset, origin in
            guard let cursor = Cursor.at(address) else { return .max }
            let base = origin == SEEK_CUR ? cursor.position : origin == SEEK_END ? cursor.size : 0
            cursor.position = base &+ Int(truncatingIfNeeded: offset)
            return toff_t(truncatingIfNeeded: cursor.position)
        }
        let opened = TIFFClientOpenExt(
            "", "rm", Unmanaged.passUnretained(cursor).toOpaque(), read, { _, _, _ in -1 }, seek, { _ in 0 },
            { toff_t(Cursor.at($0)?.size ?? 0) }, nil, nil, options)
        guard let opened else { throw Self.failure(file) }
        (pointer, self.cursor) = (opened, cursor)
    }

    deinit {
        TIFFClose(pointer)
    }

    /// A field of the current page that is one integer of the given type, or its default, or 0.
    func field<Value: FixedWidthInteger>(_ tag: Int32, _: Value.Type) -> Int {
        var value = Value.zero
        _ = withUnsafeMutablePointer(to: &value) { value in
            withVaList([value]) { TIFFVGetFieldDefaulted(pointer, UInt32(tag), $0) }
        }
        return Int(value)
    }

    private static func failure(_ file: SourceBytes) -> ColdpressError {
        .damaged(file.name, format: "TIFF", reason: .damagedShortOrUnusual)
    }
}
