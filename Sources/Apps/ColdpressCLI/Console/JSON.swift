import Foundation

/// A document is written as a dictionary literal, in which nil becomes `null`.
///
///     try Console.output(json: ["set": id.description, "pages": [1, 2], "cut": ["k": 9] as JSON])
extension JSON: ExpressibleByDictionaryLiteral {
    package init(dictionaryLiteral fields: (String, (any JSONValue)?)...) {
        self = .object(fields.map { ($0.0, $0.1?.json ?? .null) })
    }

    /// This object with the fields of another after its own.
    func merging(_ other: JSON) -> JSON {
        guard case .object(let fields) = self, case .object(let more) = other else {
            preconditionFailure("Only objects merge")
        }
        return .object(fields.filter { field in !more.contains { $0.name == field.name } } + more)
    }
}

extension Date: JSONValue {
    package var json: JSON { formatted(.iso8601).json }
}

extension Path: JSONValue {
    /// A byte that is not UTF-8 becomes U+FFFD.
    package var json: JSON { String(decoding: bytes, as: UTF8.self).json }
}

extension ColdpressError: JSONValue {
    package var json: JSON {
        [
            "kind": kind.description, "message": message, "hint": programHint,
            "status": Int(ExitStatus(kind).rawValue),
        ]
    }
}
