import Glibc
import Synchronization

/// Takes echo and line editing over from the terminal, whose own lines end at 4,095 bytes, and gives them back.
enum TerminalMode {
    private struct Change {
        let file: File
        let original: termios
        var wanted: termios
    }

    private static let state = Mutex((change: Change?.none, isFinal: false))

    /// Returns the settings as they were. Ctrl-C still raises its signal.
    static func takeOver(_ file: File) throws -> termios {
        var original = termios()
        try systemCall("use the terminal") { tcgetattr(file.descriptor, &original) }
        var wanted = original
        wanted.c_lflag &= ~tcflag_t(ECHO | ECHONL | ICANON)
        withUnsafeMutableBytes(of: &wanted.c_cc) { keys in
            keys[Int(VMIN)] = 1
            keys[Int(VTIME)] = 0
        }
        try state.withLock { state in
            guard !state.isFinal else { throw CancellationError() }
            try systemCall("use the terminal") { tcsetattr(file.descriptor, TCSANOW, &wanted) }
            state.change = Change(file: file, original: original, wanted: wanted)
        }
        return original
    }

    static func restore() {
        state.withLock { state in
            guard let change = state.change.take() else { return }
            _ = withUnsafePointer(to: change.original) { tcsetattr(change.file.descriptor, TCSANOW, $0) }
        }
    }

    /// For the end of the program. Unread keys are dropped, lest part of a secret reach the shell.
    static func restoreForGood() {
        state.withLock { state in
            state.isFinal = true
            guard let file = state.change?.file else { return }
            tcflush(file.descriptor, TCIFLUSH)
            try? file.write("\n")
        }
        restore()
    }

    /// After Ctrl-Z and `fg`, the shell has turned echo back on.
    static func resume() {
        state.withLock { state in
            guard var change = state.change else { return }
            tcsetattr(change.file.descriptor, TCSANOW, &change.wanted)
        }
    }
}
