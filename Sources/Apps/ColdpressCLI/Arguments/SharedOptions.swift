// The options that several commands take. Their names are a contract with scripts.

extension Option {
    static let json = Option(
        "json", group: .everywhere, help: "Give results and errors as JSON on standard output")
    static let quiet = Option("quiet", short: "q", group: .everywhere, help: "Show only warnings and errors")
    static let force = Option(
        "force", short: "f", group: .everywhere, help: "Replace output that exists already")
    static let jobs = Option(
        "jobs", .number("N", 1...1024), short: "j", group: .everywhere, help: "Use N cores (default: all)")
    static let help = Option("help", short: "h", group: .everywhere, help: "Show help")
    /// Every command takes these without listing them.
    static let everywhere: [Option] = [json, quiet, force, jobs, help]

    static let output = Option(
        "output", .output("OUT"), short: "o",
        help: "NAME.pdf for one PDF, FOLDER/ for PNG pages, or - for a PDF on standard output")
    static let vault = Option(
        "vault", .folder("DIR"),
        help: "The vault's folder (default: $COLDPRESS_VAULT, else $XDG_DATA_HOME/coldpress)")
    static let reader = Option(
        "reader", .choice(["auto", "own", "zbar"]),
        help: "The QR reader (default: auto, coldpress's own and then zbar)")
}

extension Option {
    static let passwordFile = Option(
        "password-file", .input("FILE"), group: .password,
        help: "Take the password from the first line of FILE instead of asking")
    static let newPasswordFile = Option(
        "new-password-file", .input("FILE"), group: .password, excludes: ["generate-password"],
        help: "Take the new password from FILE, which holds that one line")
    static let sheetPasswordFile = Option(
        "sheet-password-file", .input("FILE"), group: .password,
        help: "Take the sheets' own password from the first line of FILE")
    static let generatePassword = Option(
        "generate-password", group: .password, help: "Make up a strong password of eight words")
    static let passwordOut = Option(
        "password-out", .output("FILE"), group: .password, requires: "generate-password",
        help: "Write the generated password to FILE instead of showing it")
    static let allowWeakPassword = Option(
        "allow-weak-password", group: .password, help: "Accept a password that is easy to guess")
    static let kdf = Option(
        "kdf", .choice(["pbkdf2", "argon2id"]), group: .password,
        help: "How the password becomes a key (default: pbkdf2; argon2id needs 1 GiB of memory)")
    static let noEncrypt = Option(
        "no-encrypt", group: .password, excludes: passwordNames + ["shares"],
        help: "Use no password: anyone who holds the sheets can read them")
    static let shares = Option(
        "shares", .text("K/N"), group: .password,
        help: "Make N key sheets, of which any K open the backup")
    static let sharesDir = Option(
        "shares-dir", .folder("DIR"), group: .password, requires: "shares", help: "Where the key sheets go")
    static let shareFile = Option(
        "share-file", .input("FILE"), group: .password, isRepeatable: true,
        help: "A key sheet's words, or a picture of it; give one for each share")
    static let key = Option(
        "key", .input("FILE"), group: .password,
        excludes: ["shares", "no-encrypt", "generate-password", "kdf"],
        help: "Let both FILE's password and its family's key sheets open the backup")
    static let recipient = Option(
        "recipient", .text("KEY"), short: "r", group: .password, isRepeatable: true, excludes: ["no-encrypt"],
        help: "Let the holder of this age or SSH public key open the backup; may be repeated")
    static let recipientsFile = Option(
        "recipients-file", .input("FILE"), short: "R", group: .password, isRepeatable: true,
        excludes: ["no-encrypt"], help: "The same for each line of FILE")
    static let identity = Option(
        "identity", .input("FILE"), short: "i", group: .password, isRepeatable: true,
        help: "An age identity or a private SSH key, for sets made with --recipient")

    /// The locks that a batch can have too.
    static let locks: [Option] = [key, recipient, recipientsFile]
    static let askNewPassword = askPassword.described("Ask for a password too, where another lock would do")
    /// What `PasswordSource.new` reads.
    static let newPassword: [Option] = [passwordFile, generatePassword, passwordOut, allowWeakPassword, kdf]
    /// Every way to protect new sheets.
    static let protection: [Option] =
        newPassword + [askNewPassword, noEncrypt, shares, sharesDir, holderLanguage.requiring(shares)] + locks

    private static let passwordNames = ["password-file", "sheet-password-file", "generate-password", "kdf"]
}

extension Option {
    static let name = Option(
        "name", .text("NAME"), group: .input,
        help: "The name to store the document under")
    static let allowEmpty = Option("allow-empty", group: .input, help: "Accept empty standard input")
    static let followSymlinks = Option(
        "follow-symlinks", group: .input, help: "Take what symbolic links point to, not the links")
    static let exclude = Option(
        "exclude", .text("GLOB"), group: .input, isRepeatable: true,
        help: "Leave out the files and folders that match; may be repeated")

    static let input: [Option] = [name, allowEmpty, followSymlinks, exclude]
}

extension Option {
    static let title = Option("title", .text("TEXT"), group: .sheets, help: "A title, printed in the clear")
    static let printNames = Option(
        "print-names", group: .sheets, excludes: ["hide-title"],
        help: "Where there is no title, print the file's name in the clear")
    static let hideTitle = Option("hide-title", group: .sheets, help: "Keep the title off the pages")
    static let note = Option(
        "note", .text("TEXT"), group: .sheets, help: "A note for every page, printed in the clear")
    static let appURL = Option(
        "app-url", .text("URL"), group: .sheets,
        help: "Where the browser app is hosted, printed as text and as a code; empty for no address")
    static let paper = Option(
        "paper", .choice(["a4", "letter"]), group: .sheets, help: "The paper size (default: from the locale)")
    static let language = Option(
        "language", .choice(Language.tags), group: .sheets,
        help: "The language of the pages, in an AI model's translation (default: from the locale)")
    static let holderLanguage = Option(
        "holder-language", .choice(Language.tags), group: .sheets, isRepeatable: true,
        help: "The language of the next key sheet; give it once for each, in their order")
    static let density = Option(
        "density", .choice(Density.all.map(\.name)), group: .sheets,
        help: "How much goes on a page (default: auto)")
    static let ink = Option(
        "ink", .choice(Ink.all.map(\.name)), group: .sheets,
        help: "Light allows for ink that spreads (default: light at max, else full)")
    static let qrVersion = Option(
        "qr-version", .number("N", 1...40), group: .sheets, help: "The size of each code, as a QR version")
    static let ecc = Option(
        "ecc", .choice(["L", "M", "Q", "H"]), group: .sheets, help: "The error correction inside each code")
    static let parity = Option(
        "parity", .number("PERCENT", Redundancy.percents), group: .sheets,
        help: "The least share of all codes that is parity (default: \(Redundancy.defaultPercent))")
    static let sparePages = Option(
        "spare-pages", .number("N", Redundancy.sparePageCounts), group: .sheets,
        help: "How many whole pages may be lost (default: \(Redundancy.defaultSparePages))")
    static let duplex = Option(
        "duplex", group: .sheets, help: "Plan for printing on both sides, where a lost sheet is two pages")
    static let typedCopy = Option(
        "typed-copy", group: .sheets, excludes: ["no-typed-copy"],
        help: "Also print lines that can be typed in, for a document of up to 4 KB")
    static let noTypedCopy = Option("no-typed-copy", group: .sheets, help: "Print no lines for typing in")
    static let format = Option(
        "format", .choice(["pdf", "png"]), group: .sheets,
        help: "One PDF, or a folder of PNG pages at 600 dpi")
    static let dryRun = Option(
        "dry-run", group: .sheets, help: "Say how many pages it would take; write nothing")
    static let noSelfCheck = Option("no-self-check", group: .sheets, help: "Do not read the new pages back")

    static let print = Option(
        "print", group: .sheets,
        help: "Hand the pages to CUPS, to print at actual size")
    static let printer = Option(
        "printer", .text("NAME"), group: .sheets, requires: "print",
        help: "The printer for --print (default: CUPS's own)")

    static let sheets: [Option] = [
        title, printNames, hideTitle, note, appURL, paper, language, density, ink, qrVersion,
        ecc, parity, sparePages,
        duplex,
        typedCopy,
        noTypedCopy, format, print, printer, dryRun, noSelfCheck,
    ]
}

extension [Option] {
    /// A shared list, less the options that make no sense for one command.
    func without(_ unwanted: Option...) -> [Option] {
        filter { option in !unwanted.contains { $0.name == option.name } }
    }
}
