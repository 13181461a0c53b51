// How a call crosses the boundary. Web/src/core/instance.ts is the other side, and boundary.ts there defines the calls.

/// Answers the calls. Each file of this module has those of one job.
enum Core: Calls {}

typealias Bytes = [UInt8]

/// The answer is in JSON, and is the last part. Bytes within it stand for earlier parts.
@_expose(wasm, "call") @_cdecl("call")
func call() {
    let answer: JSON
    do {
        answer = .object([("value", try Core.answer(Input().read("name"), to: Input(path: "/request")))])
    } catch {
        answer = .object([("failure", Wire.Failure(error).json)])
    }
    _ = Array(answer.text.utf8).json
}

/// A place in the host's request.
struct Input {
    var path = ""

    /// As `host_input` gives it.
    fileprivate var number: Double { host_input(Array(path.utf8), path.utf8.count) }

    func read<Value: FromHost>(_ name: String) -> Value { Value(from: Input(path: path + "/" + name)) }
}

protocol FromHost {
    init(from input: Input)
    /// For a list of such values.
    static func list(from input: Input) -> [Self]
}

extension FromHost {
    static func list(from input: Input) -> [Self] { (0..<Int(input.number)).map { input.read(String($0)) } }
}

extension UInt8: FromHost {
    init(from input: Input) { self.init(input.number) }

    static func list(from input: Input) -> Bytes {
        let count = Int(input.number)
        return Bytes(unsafeUninitializedCapacity: count) { buffer, filled in
            host_copy_input(buffer.baseAddress)
            filled = count
        }
    }
}

extension Array: FromHost where Element: FromHost {
    init(from input: Input) { self = Element.list(from: input) }
}

extension Optional: FromHost where Wrapped: FromHost {
    init(from input: Input) { self = input.number.isNaN ? nil : Wrapped(from: input) }
}

extension Double: FromHost {
    init(from input: Input) { self = input.number }
}

extension Int: FromHost {
    init(from input: Input) { self = Int(exactly: input.number) ?? (input.number < 0 ? .min : .max) }
}

extension Bool: FromHost {
    init(from input: Input) { self = input.number != 0 }
}

extension String: FromHost {
    init(from input: Input) { self.init(decoding: Bytes(from: input), as: UTF8.self) }
}

extension Password: FromHost {
    init(from input: Input) { self.init(normalised: SecretBytes(from: input)) }
}

extension SecretBytes: FromHost {
    convenience init(from input: Input) {
        let count = Int(input.number)
        self.init(capacity: count) { buffer in
            host_copy_input(buffer.baseAddress)
            return count
        }
    }

    var json: JSON { withBytes { part($0) } }
}

extension Bytes {
    var json: JSON { withUnsafeBytes { part($0) } }
}

extension Bytes? {
    var json: JSON { self?.json ?? .null }
}

private func part(_ bytes: UnsafeRawBufferPointer) -> JSON {
    .object([("$part", host_output(bytes.baseAddress, bytes.count).json)])
}

extension Optional: JSONValue where Wrapped: JSONValue {
    package var json: JSON { self?.json ?? .null }
}

extension Wire.Failure {
    init(_ error: ColdpressError) {
        self.init(kind: error.kind.description, message: error.message, hint: error.hint)
    }
}

extension Wire.Words {
    init(_ error: ColdpressError) { self.init(message: error.message, hint: error.hint) }
}

extension Timestamp {
    /// From JavaScript's time.
    init(milliseconds: Double) {
        let seconds = (milliseconds / 1000).rounded(.down)
        self.init(seconds: Int64(seconds), nanoseconds: UInt32(max(0, milliseconds - 1000 * seconds) * 1e6))
    }
}
