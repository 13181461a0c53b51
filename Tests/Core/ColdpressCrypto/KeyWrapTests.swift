import ColdpressCrypto
import Testing

/// RFC 3394, section 4.6: 256 bits of key data under a 256-bit key.
@Suite struct KeyWrapTests {
    let wrapper: Key
    let key: Key
    let wrapped: [UInt8]

    init() throws {
        let data = try #require(
            [UInt8](hex: "00112233445566778899AABBCCDDEEFF000102030405060708090A0B0C0D0E0F"))
        wrapper = try #require(Key(SecretBytes(copying: Array(UInt8(0)..<32))))
        key = try #require(Key(SecretBytes(copying: data)))
        wrapped = try #require(
            [UInt8](hex: "28C9F404C4B810F4CBCCB35CFB87F8263F5786E2D80ED326CBC7F0E71A99F43BFB988B9B7A02DD21"))
    }

    @Test func matchesThePublishedVector() {
        #expect(KeyWrap.wrap(key, under: wrapper) == wrapped)
        #expect(KeyWrap.unwrap(wrapped, under: wrapper) == key)
    }

    @Test func refusesAnyChange() {
        for index in wrapped.indices {
            var altered = wrapped
            altered[index] ^= 1
            #expect(KeyWrap.unwrap(altered, under: wrapper) == nil)
            #expect(KeyWrap.unwrap(Array(wrapped.prefix(index)), under: wrapper) == nil)
        }
        #expect(KeyWrap.unwrap(wrapped + [0], under: wrapper) == nil)
        #expect(KeyWrap.unwrap(wrapped, under: key) == nil)
    }
}
