extension ColdpressError {
    /// The next step, in terms of this program's commands and options.
    var programHint: String? {
        switch remedy {
        case .replace: "Choose another name, or add --force to replace it."
        case .strongerPassword:
            "Use --generate-password, or five or more unrelated words. --allow-weak-password takes it as it is."
        case .shorterTitle: "Shorten it; a longer remark can go in --note, or in the document."
        case .smallerDocument: "Split it. Of a folder, `coldpress batch` makes a set for each file."
        case .fewerCodes:
            "Choose a denser --density, or split the input. Of a folder, `coldpress batch` makes a set for each file."
        case .coarserDensity:
            "Try again. If it fails again, choose a coarser --density, and please report it."
        case .noTypedCopy: "Leave out --typed-copy, or back up the most important part on its own."
        case .keepDerivation: "Begin a new batch in another folder, or go on with --kdf pbkdf2."
        case .checkInputs: "Check the inputs, their permissions and any --exclude."
        case .excludeOrBatch:
            "Leave some out with --exclude, or make a set for each file with `coldpress batch`."
        case .moveFolderAway: "Move the folder away, or restore somewhere else with --into."
        case .replaceOrRestoreElsewhere: "Restore somewhere else with --into, or add --force to replace it."
        case .takeArchiveWhole:
            "Nothing was unpacked. Restore with -o FILE to get the tar itself, and look into it."
        case .excludeSome: "Leave some out with --exclude, or back up one folder at a time."
        case .chooseSet: "Choose one with --set ID, or restore them all with --into DIR."
        case .calibrate: "Give its picture to `coldpress calibrate`."
        case .addKeySheets: "Put photos of key sheets with the rest, or give their words with --share-file."
        case .cutAnew: "Choose a --density, and the set will be cut anew."
        case .fewerJobs: "Try again with --jobs 1."
        case .checkWithPassword: "Add --password-file, which replaces the copy if the vault is sound."
        case .giveContent: "Set XDG_RUNTIME_DIR to a folder on a tmpfs, or give the new content with --from."
        case .createVault: "Make one with `coldpress vault init`, or name its folder with --vault."
        case .nameAnotherVault:
            "Use that one, or name another folder with --vault. A vault is never replaced."
        case .replaceIn(let contents): "Choose another folder, or add --force to replace its \(contents)."
        case .version(let least?): "Choose --qr-version \(least) or more."
        case .version(nil): "Choose a --qr-version from 1 to 40."
        case .allowUnencrypted: "If you know that it is yours, add --no-encrypt."
        case .allowUnencryptedInPlaceOfPassword:
            "If you know that it is yours, use --no-encrypt in place of the password."
        case .givePassword: "Give its password, and leave out any --no-encrypt."
        case .giveIdentity: "Give the identity's file with --identity."
        case .recoverKey:
            "`coldpress key recover` makes the file again from its key sheets, under a new password."
        case .allowKeySheets, nil: hint
        }
    }

    /// The message, then that hint.
    var worded: String { programHint.map { "\(message) \($0)" } ?? message }
}

extension FileReport {
    /// The description, with the option that concerns it.
    var worded: String {
        switch reason {
        case .excluded: "\(path) matches --exclude, and is left out."
        case .linkLeadsOut: "\(description) Add --follow-symlinks to take what it leads to."
        default: description
        }
    }
}
