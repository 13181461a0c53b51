import Glibc

/// Lines at the bottom of the terminal that are redrawn in place. The cursor rests below them.
struct LiveArea {
    private var lines: [String] = []
    private var isClosed = false

    /// The size of the terminal on standard error.
    static var size: (columns: Int, rows: Int) {
        var size = winsize()
        guard ioctl(STDERR_FILENO, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else {
            return (80, 24)
        }
        return (Int(size.ws_col), Int(size.ws_row))
    }

    mutating func show(_ wanted: [String]) {
        // What has scrolled off the screen could never be erased.
        let fitting = wanted.isEmpty || isClosed ? [] : Array(wanted.prefix(max(1, Self.size.rows - 1)))
        guard fitting != lines else { return }
        let erasure = lines.isEmpty ? "" : "\r\u{1B}[\(lines.count)A\u{1B}[J"
        // With wrapping off, each line takes one row however wide its characters are.
        let drawing = fitting.isEmpty ? "" : "\u{1B}[?7l" + fitting.joined(separator: "\n") + "\u{1B}[?7h\n"
        try? File.standardError.write(erasure + drawing)
        lines = fitting
    }

    /// Lets `write` put lasting text above the area.
    mutating func around(_ write: () throws -> Void) rethrows {
        let shown = lines
        show([])
        defer { show(shown) }
        try write()
    }

    /// Erases the area for good.
    mutating func close() {
        isClosed = true
        show([])
    }
}
