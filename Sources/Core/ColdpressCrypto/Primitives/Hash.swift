import CNettle

/// SHA-256 (FIPS 180-4).
package func sha256(_ bytes: [UInt8]) -> [UInt8] { sha256 { add in add(bytes[...]) } }

package func sha256(of pieces: some Sequence<[UInt8]>) -> [UInt8] {
    sha256 { add in for piece in pieces { add(piece[...]) } }
}

/// The hash of all that `feed` adds.
package func sha256(feed: (_ add: (ArraySlice<UInt8>) -> Void) -> Void) -> [UInt8] {
    var context = sha256_ctx()
    var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_SIZE))
    nettle_sha256_init(&context)
    feed { $0.withUnsafeBufferPointer { nettle_sha256_update(&context, $0.count, $0.baseAddress) } }
    sha256_whole_digest(&context, &digest)
    return digest
}
