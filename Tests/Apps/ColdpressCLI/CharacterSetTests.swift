import ColdpressCLI
import Testing

@Test func aCodesDeclaredCharacterSetIsConverted() {
    #expect(CharacterSets.text(of: [0xE1, 0xE2], eci: 9) == "αβ")
    #expect(CharacterSets.text(of: [0xE4, 0xE0], eci: 22) == "да")
    #expect(CharacterSets.text(of: [0x8E, 0x86], eci: 20) == "紙")
    #expect(CharacterSets.text(of: [0x8E, 0x86], hasKanji: true) == "紙")
    #expect(CharacterSets.text(of: [0xE9], eci: 26) == "é", "Bytes that break the declaration still show")
    #expect([nil, 3, 26].map { CharacterSets.text(of: [0xC3, 0xA9], eci: $0) } == ["é", "Ã©", "é"])
    #expect(CharacterSets.text(of: [0x00, 0xE9], eci: 25) == "é")
    #expect(CharacterSets.text(of: [], eci: 20) == "")
}
