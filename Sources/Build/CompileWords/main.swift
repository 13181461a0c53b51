// Usage: CompileWords CATALOGUE PART OUTPUT
//
// Makes a typed function of each sentence of one part of the catalogue: in TypeScript for the app, and else in Swift.
import Foundation

/// A sentence and its hints, which share their arguments.
struct Entry {
    static let endings = ["", ".hint", ".program"]

    let key: String
    var arguments: Pattern.Arguments = []
    var patterns: [Pattern] = []

    init(_ key: String, in values: [String: String]) throws {
        self.key = key
        for ending in Self.endings {
            var rest = values[key + ending, default: ""][...]
            patterns.append(try Pattern(&rest, arguments: &arguments))
            guard rest.isEmpty, arguments.count <= 10 else { throw Fault(description: "\(key) is malformed") }
        }
    }

    private var name: Substring { key.drop { $0 != "." }.dropFirst() }

    var swift: String {
        let types: [Pattern.Kind: String] = [
            .text: "some CustomStringConvertible", .number: "some BinaryInteger", .flag: "Bool",
        ]
        let parameters = arguments.map { "\($0.name): \(types[$0.kind] ?? "")" }.joined(separator: ", ")
        let entry = ([key] + patterns.map(\.swift)).joined(separator: "\u{1F}").asLiteral
        let values = arguments.map { "\($0.name).description" }.joined(separator: ", ")
        let head = arguments.isEmpty ? "var \(name): Self" : "func \(name)(\(parameters)) -> Self"
        return "package static \(head) { Self(Message(\(entry), [\(values)])) }"
    }

    var typeScript: String {
        let types: [Pattern.Kind: String] = [.text: "string | number", .number: "number", .flag: "boolean"]
        let fields = arguments.map { "\($0.name): \(types[$0.kind] ?? "")" }.joined(separator: "; ")
        let values = "[\(arguments.map { "facts.\($0.name)" }.joined(separator: ", "))]"
        // A plain text needs no code to fill it in, for which the start code has no room.
        let text =
            arguments.isEmpty ? patterns[0].swift.asLiteral : "filled(\(patterns[0].typeScript), \(values))"
        let words = "({ message: \(text), hint: filled(\(patterns[1].typeScript), \(values)) })"
        let parameter = arguments.isEmpty ? "" : "facts: { \(fields) }"
        return "export const \(name) = (\(parameter)) => \(patterns[1].pieces.isEmpty ? text : words);"
    }
}

let (catalogue, part, output) = (CommandLine.arguments[1], CommandLine.arguments[2], CommandLine.arguments[3])
var values: [String: String] = [:]
let lines = try String(contentsOfFile: catalogue, encoding: .utf8).replacing("\\\n    ", with: "").split(
    separator: "\n")
for line in lines where line.hasPrefix(part + ".") {
    let key = String(line.prefix { $0 != " " })
    let value = line.dropFirst(key.count + " = ".count).replacing("\\n", with: "\n")
    guard values.updateValue(String(value), forKey: key) == nil else {
        throw Fault(description: "\(key) is there twice")
    }
}
let entries = try values.keys.filter { $0.split(separator: ".").count == 2 }.sorted().map {
    try Entry($0, in: values)
}
let source =
    part == "app"
    ? [#"import { filled } from "../../Web/src/core/pattern.ts";"#] + entries.map(\.typeScript)
    : [part == "base" ? "" : "import ColdpressBase", "extension Worded {"] + entries.map(\.swift) + ["}"]
let text = source.joined(separator: "\n") + "\n"
// A file that stays as it is has nothing compiled again.
if text != (try? String(contentsOfFile: output, encoding: .utf8)) {
    try text.write(toFile: output, atomically: true, encoding: .utf8)
}
