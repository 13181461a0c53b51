// A ZIP of pictures, of which one entry at a time is in memory.

nonisolated(unsafe) private var reader: ArchiveReader?
nonisolated(unsafe) private var entrySize = 0

@_expose(wasm, "openZIP") @_cdecl("openZIP")
func openZIP(size: Double) {
    Call.answer { () throws(ColdpressError) in
        reader = try ArchiveReader(.zip, size: Int64(size)) {
            host_read_file(Double($0), $1.baseAddress, $1.count)
        }
        return .null
    }
}

/// Answers with the next file's name and size, or null at the end.
@_expose(wasm, "nextInZIP") @_cdecl("nextInZIP")
func nextInZIP() {
    Call.answer { () throws(ColdpressError) in
        while let (entry, size) = try reader?.next() {
            entrySize = size
            if entry.kind == .file {
                return .object(["name": entry.path.description.json, "size": size.json])
            }
        }
        return .null
    }
}

@_expose(wasm, "contentInZIP") @_cdecl("contentInZIP")
func contentInZIP() {
    Call.answer { () throws(ColdpressError) in
        Call.output(try reader?.content(size: entrySize) ?? [])
        return .null
    }
}
