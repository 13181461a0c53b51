extension ColdpressError {
    /// Data that passed its checksums and still breaks a rule, so scanning it again cannot help.
    static func malformed(_ message: String) -> ColdpressError {
        ColdpressError(
            .damaged, message, hint: "Whatever made these codes did not follow the format. Try another copy.")
    }

    /// `feature` completes "The set uses ...".
    static func unknown(_ feature: String) -> ColdpressError {
        ColdpressError(
            .unsupported, "The set uses \(feature), which this version of coldpress does not know.",
            hint: "Restore it with a newer version.")
    }

    /// `subject` is what the user calls the input.
    package static func documentTooLarge(_ subject: String) -> ColdpressError {
        ColdpressError(
            .overLimit, "\(subject) is past the limit of \(Limits.documentBytes.byteSize) for one set.",
            hint: "Split it. Of a folder, a batch makes a set for each file.", remedy: .smallerDocument)
    }
}
