import ColdpressSystem
import Testing

@Test(arguments: [
    ("Granny's plinth", "Granny’s plinth"), ("say \"yes\" and 'no'", "say “yes” and ‘no’"),
    ("wait--what", "wait—what"), ("this - that", "this – that"), ("well-known", "well—known"),
    ("it's far--too far...", "it’s far—too far…"),
])
func eitherSpellingOpensWhatTheOtherLocked(straight: String, curly: String) {
    #expect(Password(straight).spellings.contains(Password(curly)))
    #expect(Password(curly).spellings.contains(Password(straight)))
    #expect(Password(curly).spellings.first == Password(curly))
}

@Test(arguments: ["tundra violin marble ostrich", "plinth-Marzipan-47-ferry", "crème brûlée 🔑", ""])
func mostPasswordsCostOneDerivation(text: String) {
    #expect(Password(text).spellings == [Password(text)])
}

@Test(arguments: ["Geburtstag", "MaxBella2015", "Sommer2031!"])
func whatYearsOfGuessingWouldFindIsRefused(text: String) {
    #expect(throws: ColdpressError.self) { try Password(text).checkStrength() }
}
