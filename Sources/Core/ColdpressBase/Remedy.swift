/// A next step that each front end puts in its own terms: an option of the program, or a control of the app.
package enum Remedy: Hashable, Sendable {
    // Making sheets
    case strongerPassword, shorterTitle, smallerDocument, fewerCodes, coarserDensity, noTypedCopy, cutAnew
    case version(atLeast: Int?)
    // Opening them
    case chooseSet, calibrate, addKeySheets, allowKeySheets, allowUnencrypted, givePassword
    case allowUnencryptedInPlaceOfPassword, giveIdentity, recoverKey
    // Files
    case replace, replaceOrRestoreElsewhere, moveFolderAway, takeArchiveWhole, fewerJobs
    case replaceIn(holding: String)
    case checkInputs, excludeSome, excludeOrBatch, keepDerivation
    // The vault
    case createVault, nameAnotherVault, checkWithPassword, giveContent
}
