import CSodium

/// Proof that libsodium is ready. Everything that calls the library touches this first.
let sodium: Void = precondition(sodium_init() >= 0, "libsodium cannot start")

/// A key or a password: locked against swapping, fenced by guard pages, and wiped when released.
///
/// The bytes are written once, by an initialiser, which is what makes sharing them between threads safe.
package final class SecretBytes: @unchecked Sendable, Equatable {
    private let base: UnsafeMutableRawPointer
    package let count: Int

    private init(taking base: UnsafeMutableRawPointer, count: Int) {
        (self.base, self.count) = (base, count)
    }

    /// `fill` writes up to `capacity` bytes and returns how many of them are the secret.
    package convenience init<Failure>(
        capacity: Int, fill: (UnsafeMutableRawBufferPointer) throws(Failure) -> Int
    ) throws(Failure) {
        _ = sodium
        guard let base = sodium_malloc(max(capacity, 1)) else { fatalError("Out of memory for a key") }
        do {
            let count = try fill(UnsafeMutableRawBufferPointer(start: base, count: capacity))
            precondition((0...capacity).contains(count))
            self.init(taking: base, count: count)
        } catch {
            sodium_free(base)
            throw error
        }
    }

    package convenience init(copying bytes: some Collection<UInt8>) {
        self.init(capacity: bytes.count) { buffer in
            buffer.copyBytes(from: bytes)
            return buffer.count
        }
    }

    package static func random(count: Int) -> SecretBytes {
        SecretBytes(capacity: count) { buffer in
            if let base = buffer.baseAddress { randombytes_buf(base, count) }
            return count
        }
    }

    deinit {
        sodium_free(base)
    }

    /// Lends the bytes. Copy none of them out.
    package func withBytes<Result, Failure>(_ body: (UnsafeRawBufferPointer) throws(Failure) -> Result)
        throws(Failure) -> Result
    {
        defer { withExtendedLifetime(self) {} }
        return try body(UnsafeRawBufferPointer(start: base, count: count))
    }

    /// Lends the first byte's address, which is valid even when the secret is empty.
    func withPointer<Result>(_ body: (UnsafePointer<UInt8>) -> Result) -> Result {
        defer { withExtendedLifetime(self) {} }
        return body(base.assumingMemoryBound(to: UInt8.self))
    }

    /// Takes the same time wherever two secrets of one length differ.
    package static func == (left: SecretBytes, right: SecretBytes) -> Bool {
        left.count == right.count
            && left.withPointer { first in right.withPointer { sodium_memcmp(first, $0, left.count) == 0 } }
    }
}

/// Zeroes a secret that had to pass through ordinary memory, in a way that the optimiser keeps.
package func wipe<Element: BitwiseCopyable>(_ elements: inout [Element]) {
    elements.withUnsafeMutableBytes { bytes in
        if let base = bytes.baseAddress { sodium_memzero(base, bytes.count) }
    }
}

extension UnsafeMutableRawBufferPointer {
    /// The start of a buffer that `SecretBytes` lent, as C wants it.
    var start: UnsafeMutablePointer<UInt8> {
        guard let baseAddress else { preconditionFailure("SecretBytes always allocates") }
        return baseAddress.assumingMemoryBound(to: UInt8.self)
    }
}
