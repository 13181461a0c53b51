import Foundation

/// A moment to the nanosecond, as file systems keep it. A `Date` would round it.
package struct Timestamp: Hashable, Comparable, Sendable, Codable {
    package static let nanosecondsPerSecond: UInt32 = 1_000_000_000

    /// Seconds since 1970 began, in UTC.
    package let seconds: Int64
    /// Below `nanosecondsPerSecond`.
    package let nanoseconds: UInt32

    package init(seconds: Int64, nanoseconds: UInt32 = 0) {
        self.seconds = seconds
        self.nanoseconds = min(nanoseconds, Self.nanosecondsPerSecond - 1)
    }

    package init(_ date: Date) {
        let whole = date.timeIntervalSince1970.rounded(.down)
        let fraction = ((date.timeIntervalSince1970 - whole) * 1e9).rounded(.down)
        self.init(seconds: Int64(exactly: whole) ?? 0, nanoseconds: UInt32(exactly: fraction) ?? 0)
    }

    package static var now: Timestamp { Timestamp(Date()) }

    /// The moment as a `Date`, kept within the years 1 to 9999, which calendars can show.
    package var date: Date {
        let shown = min(max(seconds, -62_135_510_400), 253_402_214_400)
        return Date(timeIntervalSince1970: Double(shown) + Double(nanoseconds) / 1e9)
    }

    package static func < (left: Timestamp, right: Timestamp) -> Bool {
        (left.seconds, left.nanoseconds) < (right.seconds, right.nanoseconds)
    }
}
