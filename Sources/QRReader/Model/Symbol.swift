/// How much of a code is given to error correction, from least to most.
package enum CorrectionLevel: String, Sendable, CaseIterable {
    case low = "L"
    case medium = "M"
    case quartile = "Q"
    case high = "H"
}

/// A QR code that was found and decoded.
package struct Symbol: Sendable {
    /// The segments' bytes, joined. Digits and alphanumerics are ASCII; Kanji segments are Shift JIS.
    package let bytes: [UInt8]
    /// The bytes as text: by the code's ECI where that is Unicode or Latin-1, else as UTF-8 if they are
    /// valid, else as Latin-1. For other character sets, convert `bytes` by `eci` and `hasKanji`.
    package let text: String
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
