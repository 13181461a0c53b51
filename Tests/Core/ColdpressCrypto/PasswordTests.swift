import ColdpressCrypto
import Foundation
import TestSupport
import Testing

@Test(arguments: [
    ("password1", "common password"), ("", "empty"), ("x7#k", "too short"),
    ("zorblatt-quiggly", "title"), (String(repeating: "a", count: 5000), "repeats"),
    ("😀", "too short"), ("密码", "too short"), ("абвгдежз", "sequence"),
])
func aGuessablePasswordIsRefusedWithTheReason(text: String, reason: String) {
    let error = #expect(throws: ColdpressError.self) {
        try Password(text).checkStrength(knownWords: ["papers/Zorblatt Quiggly.txt"])
    }
    #expect(error?.kind == .weakPassword)
    #expect(error?.message.contains(reason) == true)
}

@Test func generatedPasswordsAreStrongAndDiffer() throws {
    let generated = Password.generate()
    let words = generated.secret.withBytes { String(decoding: $0, as: UTF8.self) }.split(separator: " ")
    #expect(Double(words.count) * log2(Double(Set(WordList.words).count)) >= 70)
    #expect(words.allSatisfy { WordList.words.contains(String($0)) })
    #expect(generated != Password.generate())
    try generated.checkStrength()
    try Password("тундра скрипка мрамор страус").checkStrength()
    try Password("zorblatt-quiggly").checkStrength()
}
