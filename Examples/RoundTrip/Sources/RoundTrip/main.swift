// Backs a file up to page images, restores it from them one picture at a time, and prints what came back.

import ColdpressKit
import Foundation

func backUp(_ file: URL, into folder: URL, password: Password) async throws {
    let document = try Document(contentsOf: file)
    let backup = try await Backup(document, protection: .password(password))
    try await backup.writePNGs(into: folder)
}

/// An app with a camera would show each set's `pagesToAdd` after each picture.
func restore(from pictures: [URL], password: Password) async throws -> Document {
    let pile = Pile()
    for picture in pictures where !pile.sets.contains(where: \.isComplete) {
        try await pile.add(contentsOf: picture)
    }
    return try await pile.restore(using: .password(password))
}

guard CommandLine.arguments.count == 2 else {
    FileHandle.standardError.write(Data("Usage: RoundTrip FILE\n".utf8))
    exit(2)
}
let password = Password("an example, so never use it for real")
let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
defer { try? FileManager.default.removeItem(at: folder) }

try await backUp(URL(filePath: CommandLine.arguments[1]), into: folder, password: password)
let pictures = try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
FileHandle.standardOutput.write(try await restore(from: pictures, password: password).content)
