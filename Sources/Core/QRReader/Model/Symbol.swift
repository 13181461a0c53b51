/// A QR code that was found and decoded.
package struct Symbol: Sendable {
    /// The segments' bytes, joined. Digits and alphanumerics are ASCII; Kanji segments are Shift JIS.
    package let bytes: [UInt8]
    /// The first Extended Channel Interpretation that the code declares, such as 20 for Shift JIS.
    package let eci: Int?
    package let hasKanji: Bool
    /// From 1 to 40.
    package let version: Int
    package let level: CorrectionLevel
    /// The code's own top-left, top-right, bottom-right and bottom-left, however it lies in the picture.
    package let corners: [Point]
    /// The share of the check bytes that the worst block needed, from 0 to 1.
    package let correctionUsed: Double
    package let pixelsPerModule: Double
    /// How near the code is to being unreadable, from 0 (perfect) to 1. It is never below
    /// `correctionUsed`, and rises with blur and noise before any byte goes wrong.
    package let strain: Double
}
