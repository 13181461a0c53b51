/// A place where a code seems to be, but did not decode.
package struct UnreadSymbol: Sendable {
    /// Four corners, in the order of `Symbol.corners` if `version` is known.
    package var corners: [Point]
    package let version: Int?
    package let pixelsPerModule: Double?
    /// One value a module, row after row, near +1 for dark and -1 for light; nil if the grid was not found.
    package let softValues: [Float]?

    package init(corners: [Point], version: Int?, pixelsPerModule: Double?, softValues: [Float]?) {
        (self.corners, self.version) = (corners, version)
        (self.pixelsPerModule, self.softValues) = (pixelsPerModule, softValues)
    }
}

/// All that the reader made of one picture.
package struct Reading: Sendable {
    package var symbols: [Symbol]
    package var unread: [UnreadSymbol]
    /// Whether another reader might find more. False if codes were read, and there is no sign of others.
    package var mayHaveMissed: Bool
    /// The pixels a module of the finest code that there is such a sign of.
    package var missedPitch: Double?
}
