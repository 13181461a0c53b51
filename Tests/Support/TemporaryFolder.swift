@_exported import ColdpressSystem
import Foundation

/// A folder that is removed when the test is done with it.
package final class TemporaryFolder: Sendable {
    package let url = FileManager.default.temporaryDirectory.appending(path: "coldpress-test-\(UUID())")
    package var path: Path { Path(url) }

    package init() throws {
        try FileSystem.createFolder(path)
    }

    deinit {
        try? FileSystem.removeTree(path)
    }
}

/// The kind of the `ColdpressError` that `body` throws, or nil if it throws none.
package func failure<Result>(of body: () throws -> Result) -> ColdpressError.Kind? {
    do {
        _ = try body()
        return nil
    } catch {
        return (error as? ColdpressError)?.kind
    }
}
