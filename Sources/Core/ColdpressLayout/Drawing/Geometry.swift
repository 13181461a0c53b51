/// Codes are placed in whole printer dots, 600 to the inch; text and rules in points, 72 to the inch.
/// Both count from the page's top left corner.
package enum Units {
    package static let dotsPerInch = 600
    package static let pointsPerInch = 72.0
    /// Office printers leave up to a quarter of an inch blank at each edge, in points.
    static let unprintable = 18.0
}

extension Int {
    package var dotsInPoints: Double { Double(self) * Units.pointsPerInch / Double(Units.dotsPerInch) }
}

extension Double {
    /// The nearest even dot, which is also a whole dot at 300 dpi.
    var pointsInDots: Int { Int((self * Double(Units.dotsPerInch) / Units.pointsPerInch / 2).rounded()) * 2 }
}

/// A rectangle, in points.
package struct Box: Sendable {
    package let (x, y, width, height): (Double, Double, Double, Double)
}
