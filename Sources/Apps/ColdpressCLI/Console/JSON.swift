import Foundation

/// Something that can stand in a JSON document.
protocol JSONValue {
    var json: JSON { get }
}

/// A JSON document, written as a dictionary literal. Fields keep their order; nil becomes `null`.
///
///     try Console.output(json: ["set": id.description, "pages": [1, 2], "cut": ["k": 9] as JSON])
enum JSON: Sendable, JSONValue, ExpressibleByDictionaryLiteral {
    /// A number, a string in quotation marks, `true`, `false` or `null`, as it is written.
    case scalar(String)
    case array([JSON])
    case object([(name: String, value: JSON)])

    static let null = JSON.scalar("null")

    init(dictionaryLiteral fields: (String, (any JSONValue)?)...) {
        self = .object(fields.map { ($0.0, $0.1?.json ?? .null) })
    }

    var json: JSON { self }

    /// This object with the fields of another after its own.
    func merging(_ other: JSON) -> JSON {
        guard case .object(let fields) = self, case .object(let more) = other else {
            preconditionFailure("Only objects merge")
        }
        return .object(fields.filter { field in !more.contains { $0.name == field.name } } + more)
    }

    /// The document on one line.
    var text: String {
        switch self {
        case .scalar(let text): text
        case .array(let items): "[" + items.map(\.text).joined(separator: ",") + "]"
        case .object(let fields):
            "{" + fields.map { $0.name.json.text + ":" + $0.value.text }.joined(separator: ",") + "}"
        }
    }
}

extension String: JSONValue {
    /// Whatever could steer a terminal is escaped, beyond what JSON demands.
    var json: JSON {
        var text = "\""
        for scalar in unicodeScalars {
            switch scalar {
            case "\"", "\\": text += "\\\(scalar)"
            case "\n": text += "\\n"
            case _ where scalar.steersDisplay: text += String(format: "\\u%04x", scalar.value)
            default: text.unicodeScalars.append(scalar)
            }
        }
        return .scalar(text + "\"")
    }
}

extension Int: JSONValue {
    var json: JSON { .scalar(description) }
}

extension Bool: JSONValue {
    var json: JSON { .scalar(description) }
}

extension Double: JSONValue {
    /// Three decimals are more than anything here is measured to.
    var json: JSON { (self * 1000).isFinite ? .scalar(((self * 1000).rounded() / 1000).description) : .null }
}

extension Date: JSONValue {
    var json: JSON { formatted(.iso8601).json }
}

extension Path: JSONValue {
    /// A byte that is not UTF-8 becomes U+FFFD.
    var json: JSON { String(decoding: bytes, as: UTF8.self).json }
}

extension Array: JSONValue where Element: JSONValue {
    var json: JSON { .array(map(\.json)) }
}

extension ColdpressError: JSONValue {
    var json: JSON {
        [
            "kind": kind.description, "message": message, "hint": programHint,
            "status": Int(ExitStatus(kind).rawValue),
        ]
    }
}
