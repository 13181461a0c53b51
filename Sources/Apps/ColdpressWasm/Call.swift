/// One call from the host. Numbers are its arguments; bytes and texts are its numbered inputs.
///
/// Its answer is any number of parts in bytes, and then one in JSON. Web/src/core/instance.ts is the other side.
enum Call {
    static func bytes(_ number: Int) -> [UInt8] {
        let count = max(0, host_input_size(number))
        return Array(unsafeUninitializedCapacity: count) { buffer, filled in
            if count > 0 { host_copy_input(number, buffer.baseAddress) }
            filled = count
        }
    }

    static func text(_ number: Int) -> String { String(decoding: bytes(number), as: UTF8.self) }

    static func optionalText(_ number: Int) -> String? { host_input_size(number) > 0 ? text(number) : nil }

    /// Nil if the host left the input out.
    static func secret(_ number: Int) -> SecretBytes? {
        let count = host_input_size(number)
        guard count >= 0 else { return nil }
        return SecretBytes(capacity: count) { buffer in
            host_copy_input(number, buffer.baseAddress)
            return count
        }
    }

    static func output(_ bytes: [UInt8]) { host_output(bytes, bytes.count) }

    static func output(_ secret: SecretBytes) { secret.withBytes { host_output($0.baseAddress, $0.count) } }

    static func answer(_ body: () throws(ColdpressError) -> JSON) {
        do {
            output(Array(try body().text.utf8))
        } catch {
            output(Array(JSON.object(["error": error.json]).text.utf8))
        }
    }
}
