// Backs a file up to page images, restores it from them one picture at a time, and prints what came back.

import ColdpressKit
import Foundation

guard CommandLine.arguments.count == 2 else {
    FileHandle.standardError.write(Data("Usage: RoundTrip FILE\n".utf8))
    exit(2)
}
let password = Password("an example, so never use it for real")
let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
defer { try? FileManager.default.removeItem(at: folder) }

// Back up.
let document = try Document(contentsOf: URL(filePath: CommandLine.arguments[1]))
let backup = try await Backup(document, protection: .password(password))
try await backup.writePNGs(into: folder)

// Restore. An app with a camera would show `pagesToAdd` after each picture.
var pile = Pile()
for picture in try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil) {
    try await pile.add(contentsOf: picture)
    if pile.sets.contains(where: \.isComplete) { break }
}
let restored = try await pile.restore(using: .password(password))
FileHandle.standardOutput.write(restored.content)
