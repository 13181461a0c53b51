/// Bounds on what is read. `docs/limits.md` lists them for users.
package enum ScanLimits {
    /// Pages in a PDF or a TIFF: three times those of the largest set.
    package static let pages = 10_000
    /// Millimetres along a PDF page's side. Apps that take a pixel for a point, or less, stay below it.
    package static let pageMillimetres = 50_000
    /// Bytes in a line of text: some thousands of codes, for apps that export everything as one line.
    package static let lineBytes = 16 << 20
    /// Bytes in a text file: the largest set, in the densest codes, fits.
    package static let textBytes = 320 << 20
    /// Lines in a text file: the largest set fits when mail has wrapped it.
    package static let textLines = 5_000_000
    /// Bytes in a file that has to be held in memory: a JPEG, WebP or HEIC, or whatever comes down a pipe.
    package static let heldBytes = 1 << 30
    /// Bytes in one frame of a stream on a pipe: A4 at 600 dpi, in colour and uncompressed, fits.
    package static let frameBytes = 128 << 20
    /// The length of a video: over a thousand pages, at three seconds each.
    package static let videoMinutes = 60
    /// Processor time for decoding one video: enough for the longest, in 4K.
    package static let videoProcessorSeconds = 6 * 3600
}
