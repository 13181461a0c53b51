/// The program age. A set key goes to it and comes from it in memory, never by an argument or a disk.
enum Age {
    /// Bytes in a file of recipients or identities.
    private static let mostFileBytes = 1 << 20
    /// Characters of one word in age's messages, which may quote a public key of two thousand.
    private static let longestWord = 80

    static func require() throws {
        _ = try Subprocess.require("age", package: "age")
    }

    /// Returns age's own reason if it fails. Its input is overwritten afterwards.
    static func run(_ arguments: [String], input: SecretBytes, output: File, extra: File? = nil) throws
        -> String?
    {
        let source = try File.inMemory(name: "the input of age")
        defer { erase(source) }
        try input.withBytes { try source.write($0) }
        try source.rewind()
        let outcome = try Subprocess.run(
            "age", arguments, package: "age", input: source, output: output, extra: extra)
        guard outcome.status != 0 else { return nil }
        guard let reason = outcome.complaint.split(separator: "; age: ").first else {
            return .endedWithStatus(status: outcome.status)
        }
        return reason.replacing("age: error: ", with: "").split(separator: " ")
            .map { $0.count > longestWord ? "\($0.prefix(longestWord))..." : $0 }.joined(separator: " ")
    }

    /// Overwrites a file in memory.
    static func erase(_ file: File) {
        try? file.rewind()
        try? file.write([UInt8](repeating: 0, count: file.status().size))
    }

    static func contents(of file: File) throws -> [UInt8] {
        guard let bytes = try file.readAll(limit: mostFileBytes) else {
            throw ColdpressError(
                .overLimit, .keysFileTooLarge(file: file.name, limit: mostFileBytes.byteSize))
        }
        return bytes
    }

    /// The lines that are neither blank nor comments, trimmed and with their numbers, however the text was saved.
    static func entries(in bytes: [UInt8]) -> [(line: Int, text: String)] {
        zip(1..., String(fileBytes: bytes).lines)
            .map { ($0, $1.split(whereSeparator: \.isWhitespace).joined(separator: " ")) }
            .filter { !$0.text.isEmpty && !$0.text.hasPrefix("#") }
    }
}
