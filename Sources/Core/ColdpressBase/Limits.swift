/// Bounds on what coldpress makes and accepts. `docs/limits.md` lists them for users.
package enum Limits {
    /// Bytes in a document's body (its fields and content) before compression.
    package static let documentBytes = 256 << 20
    /// Codes in one set: a frame counts them in 16 bits.
    package static let codes = 65_535
    /// Characters in a title.
    package static let titleCharacters = 200
    /// Characters in the note on the pages.
    package static let noteCharacters = 300
    /// Bytes in the app's address, whose code must fit under a full page of others.
    package static let addressBytes = 100
    /// Characters in the name of a key sheet's holder.
    package static let holderCharacters = 60
    /// Bytes in a stored path, as Linux's `PATH_MAX`.
    package static let pathBytes = 4095
    /// Entries in a folder's archive.
    package static let archiveEntries = 100_000
    /// Processor time for one run of a helper program, such as drawing a PDF page.
    package static let helperSeconds = 120
    /// Pixels in one picture: a 200-megapixel phone camera, or A4 at 1200 dpi, fits.
    package static let pixels = 210_000_000
}
