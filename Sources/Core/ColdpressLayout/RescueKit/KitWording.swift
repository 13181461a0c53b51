/// The words of the rescue kit. All but the format are for someone who has never programmed.
enum KitWording {
    static let introduction = Section(
        .scriptIntroHeading,
        .scriptIntro)

    static func steps(partCount: Int) -> [Section] {
        [
            Section(
                .scriptComputerHeading,
                .scriptPython,
                .scriptEditor),
            Section(
                .scriptRebuildHeading,
                .scriptJoiner,
                .scriptParts(partCount: partCount),
                #"`python3 -c "exec(open('join.txt','rb').read().split(b'++')[1])"`"#,
                .scriptJoinerAnswers),
            Section(
                .scriptScanHeading,
                .scriptScan,
                .scriptTyped),
            Section(
                .scriptOpenHeading,
                "`python3 rescue.py codes.txt`",
                .scriptOpen),
        ]
    }

    static let format = [
        Section(
            "Code",
            .formatCode),
        Section(
            "Frame",
            .formatFrame),
        Section(
            "Parity",
            .formatParity),
        Section(
            "Payload",
            .formatPayload,
            .formatPBKDF2,
            .formatArgon2,
            .formatShares,
            .formatLocks,
            .formatUnencrypted),
        Section(
            "Plaintext",
            .formatPlaintext),
        Section(
            "Body",
            .formatBody),
        Section(
            .formatTypedHeading,
            .formatTyped),
        Section(
            .formatPartsHeading,
            .formatParts),
    ]
}
