/// A JSON value, as its text.
struct JSON {
    static let null = JSON(text: "null")

    let text: String

    static func object(_ fields: KeyValuePairs<String, JSON>) -> JSON {
        JSON(text: "{" + fields.map { "\"\($0.key)\":\($0.value.text)" }.joined(separator: ",") + "}")
    }
}

protocol JSONValue {
    var json: JSON { get }
}

extension JSON: JSONValue {
    var json: JSON { self }
}

extension String: JSONValue {
    var json: JSON {
        let (space, quote, backslash) = (UInt8(ascii: " "), UInt8(ascii: "\""), UInt8(ascii: "\\"))
        var text = [quote]
        for byte in utf8 {
            if byte >= space, byte != quote, byte != backslash {
                text.append(byte)
            } else {
                text += ("\\u00" + [byte].hex).utf8
            }
        }
        return JSON(text: String(decoding: text + [quote], as: UTF8.self))
    }
}

extension Int: JSONValue {
    var json: JSON { JSON(text: String(self)) }
}

extension Bool: JSONValue {
    var json: JSON { JSON(text: self ? "true" : "false") }
}

extension Double: JSONValue {
    /// To three decimals.
    var json: JSON { Int64(exactly: (self * 1000).rounded()).map { JSON(text: "\($0)e-3") } ?? .null }
}

extension Optional: JSONValue where Wrapped: JSONValue {
    var json: JSON { self?.json ?? .null }
}

extension Array: JSONValue where Element: JSONValue {
    var json: JSON { JSON(text: "[" + map { $0.json.text }.joined(separator: ",") + "]") }
}

extension ColdpressError: JSONValue {
    var json: JSON { .object(["kind": kind.description.json, "message": message.json, "hint": hint.json]) }
}

extension Timestamp {
    /// From JavaScript's time.
    init(milliseconds: Double) {
        let seconds = (milliseconds / 1000).rounded(.down)
        self.init(seconds: Int64(seconds), nanoseconds: UInt32(max(0, milliseconds - 1000 * seconds) * 1e6))
    }
}

extension Timestamp: JSONValue {
    /// The seconds are a text, since JavaScript's numbers cannot hold them all.
    var json: JSON { .object(["seconds": String(seconds).json, "nanoseconds": Int(nanoseconds).json]) }
}

extension Point: JSONValue {
    var json: JSON { [x, y].json }
}
