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

typealias Callback = @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
typealias Driver =
    @convention(c) (
        UnsafeMutablePointer<Int32>, UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
        Callback
    ) -> Int32

/// libFuzzer's own `main` refers to this name, so it must exist.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ bytes: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    try? Target.chosen?.run(Array(UnsafeBufferPointer(start: bytes, count: count)))
    return 0
}

guard let target = Target.chosen, CommandLine.arguments.count > 2,
    let driver = dlsym(nil, "LLVMFuzzerRunDriver")
else { fatalError("Name a corpus folder after one of: \(Target.all.keys.sorted().listed()).") }

for (number, seed) in try target.seeds().enumerated() {
    try FileSystem.writeAtomically(
        seed, to: Path("\(CommandLine.arguments[2])/seed-\(number)"), replacing: true)
}
// libFuzzer takes the target's name for the program's.
var count = CommandLine.argc - 1
var arguments = CommandLine.unsafeArgv + 1
exit(unsafeBitCast(driver, to: Driver.self)(&count, &arguments) { testOneInput($0, $1) })
