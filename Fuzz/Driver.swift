import ColdpressKit
import Foundation

// scripts/fuzz.sh builds and runs this: `coldpress-fuzz TARGET CORPUS [libFuzzer options]`.

/// One parser under test. Errors are what a parser should answer to nonsense; traps, hangs and wrong
/// output are the findings.
struct Target: Sendable {
    /// Valid inputs to start from.
    var seeds: @Sendable () throws -> [[UInt8]] = { [] }
    let run: @Sendable ([UInt8]) throws -> Void

    static let all: [String: Target] = [
        "text": .text, "frames": .frames, "payload": .payload, "typed": .typed, "shares": .shares,
        "archive": .archive, "vault": .vault, "pictures": .pictures, "reader": .reader,
    ]
    static let chosen = CommandLine.arguments.dropFirst().first.flatMap { all[$0] }
}

/// libFuzzer's `main` calls this first.
@_cdecl("LLVMFuzzerInitialize")
public func initialise(
    _ count: UnsafeMutablePointer<Int32>,
    _ arguments: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>
) -> Int32 {
    guard let target = Target.chosen, CommandLine.arguments.count > 2 else {
        fatalError("Name a corpus folder after one of: \(Target.all.keys.sorted().listed()).")
    }
    do {
        for (number, seed) in try target.seeds().enumerated() {
            let path = Path("\(CommandLine.arguments[2])/seed-\(number)")
            try FileSystem.writeAtomically(seed, to: path, replacing: true)
        }
    } catch {
        fatalError("Cannot write the seeds: \(error)")
    }
    // libFuzzer takes the target's name for the program's.
    count.pointee -= 1
    arguments.pointee += 1
    return 0
}

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ bytes: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    try? Target.chosen?.run(Array(UnsafeBufferPointer(start: bytes, count: count)))
    return 0
}
