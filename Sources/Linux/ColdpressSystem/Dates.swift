import Foundation

extension Timestamp {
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
}

extension Date {
    /// The local day as ISO 8601 writes it, which reads the same in every country: "2031-04-09".
    package var isoDay: String {
        formatted(Date.ISO8601FormatStyle(timeZone: .current).year().month().day())
    }
}
