/// What a person has said about the sets that they expect.
///
/// Anyone can make an unencrypted set, or one with key sheets of its own, and slip it into a pile. Only a password
/// proves who made a set, so the other kinds need consent.
package struct Trust: Sendable {
    package enum Consent: Sendable {
        case refused, toBeAsked, given
    }

    /// To try before anyone is asked.
    package var passwords: [Password] = []
    package var keySheets = Consent.refused
    package var unencrypted = Consent.refused
    /// `given` if the person has named an identity, which no password overrules. With `toBeAsked`, an age lock is
    /// offered only once no other way is left.
    package var ageLocks = Consent.refused
    /// Whether to ask for a password even where key sheets at hand would open the set.
    package var prefersPassword = false
    /// Whether a password, given or typed, overrules all consent. Not so if it was given for something else.
    package var passwordRulesOutOthers = true

    package init() {}
}
