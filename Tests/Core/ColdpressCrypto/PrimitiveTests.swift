import ColdpressCrypto
import TestSupport
import Testing

@Test func cipherMatchesRFC8439() throws {
    let key = try #require(Key(SecretBytes(copying: 0x80...0x9F)))
    let nonce = try #require([UInt8](hex: "070000004041424344454647"))
    let associated = try #require([UInt8](hex: "50515253c0c1c2c3c4c5c6c7"))
    let text = "Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
    let plaintext = Array((text + "sunscreen would be it.").utf8)

    let sealed = Cipher.seal(plaintext, key: key, nonce: nonce, associated: associated)
    #expect(sealed.prefix(16).hex == "d31a8d34648e60db7b86afbc53ef7ec2")
    #expect(sealed.suffix(16).hex == "1ae10b594f09e26a7e902ecbd0600691")
    #expect(Cipher.open(sealed, key: key, nonce: nonce, associated: associated) == plaintext)
    #expect(Cipher.open(sealed, key: key, nonce: nonce, associated: []) == nil)
}

@Test(arguments: [
    ("passwd", "salt", 1, "55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc49ca9cccf179b645"),
    (
        "Password", "NaCl", 80_000,
        "4ddcd8f60b98be21830cee5ef22701f9641a4418d04c0414aeff08876b34ab56a1d425a122583354"
    ),
])
func pbkdf2MatchesRFC7914(password: String, salt: String, rounds: UInt32, expected: String) {
    let key = pbkdf2SHA256(
        SecretBytes(copying: password.utf8), salt: Array(salt.utf8), rounds: rounds, count: 40)
    #expect(key.withBytes { $0.hex } == expected)
}

@Test func sha256MatchesRFC6234() {
    #expect(
        sha256(Array("abc".utf8)).hex == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
}

/// RFC 9106's own value has four lanes and a secret, which libsodium does not offer. This one is from OpenSSL.
@Test func argon2idMatchesAnotherImplementation() throws {
    let derivation = try KeyDerivation(.argon2id(passes: 2, memoryKiB: 64))
    let key = try derivation.key(from: Password("pa\u{308}ssword"), salt: Array(0..<16))
    #expect(
        key.secret.withBytes { $0.hex } == "b9b0ede61e2fb01051fed4ce8e9b2a8bdf8ab3cd74eaf3909e4c02a28ef2aa46")
}

@Test func costsAreBoundedOnBothSides() {
    let refused: [KeyDerivation.Method] = [
        .pbkdf2(rounds: 0), .pbkdf2(rounds: 100_000_001), .argon2id(passes: 0, memoryKiB: 64),
        .argon2id(passes: 17, memoryKiB: 64), .argon2id(passes: 1, memoryKiB: 7),
        .argon2id(passes: 1, memoryKiB: 4 << 20 + 1),
    ]
    for method in refused { #expect(failure { try KeyDerivation(method) } == .overLimit) }
    #expect(KeyDerivation.pbkdf2.method == .pbkdf2(rounds: 10_000_000))
    #expect(KeyDerivation.argon2id.method == .argon2id(passes: 4, memoryKiB: 1 << 20))
}
