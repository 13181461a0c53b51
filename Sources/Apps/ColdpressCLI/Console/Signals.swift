import Foundation
import Synchronization

/// Makes an interrupted program leave nothing behind.
///
/// The handler only wakes a thread of its own, which can clean up while every other thread is busy in C.
/// Signals are caught, never blocked or ignored, because helper programs would inherit that.
enum Signals {
    private static let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
    private static let isDying = Atomic(false)
    private static let wakeUp = Atomic<Int32>(-1)
    private static let cleanUps = Mutex<[@Sendable () -> Void]>([])

    static func install() throws(ColdpressError) {
        var ends: [Int32] = [-1, -1]
        try systemCall("make a pipe") { pipe(&ends) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        wakeUp.store(ends[1], ordering: .sequentiallyConsistent)
        isDying.store(false, ordering: .sequentiallyConsistent)
        let inbox = File(ends[0], name: "signals")
        Thread.detachNewThread {
            while let signal = (try? inbox.read(upTo: 1))?.first.map(Int32.init) {
                if signal == SIGCONT { TerminalMode.resume() } else { die(of: signal) }
            }
        }
        for signal in fatal + [SIGCONT] {
            catchUnlessIgnored(signal) { signal in
                let savedError = errno
                if signal != SIGCONT { Signals.isDying.store(true, ordering: .sequentiallyConsistent) }
                var byte = UInt8(truncatingIfNeeded: signal)
                write(Signals.wakeUp.load(ordering: .sequentiallyConsistent), &byte, 1)
                errno = savedError
            }
        }
        // The write that raised these then fails, and is handled like any other failure.
        for signal in [SIGPIPE, SIGXFSZ] { catchUnlessIgnored(signal) { _ in } }
    }

    /// Runs `cleanUp` once when the program ends, by a signal or otherwise.
    static func atExit(_ cleanUp: @escaping @Sendable () -> Void) {
        cleanUps.withLock { $0.append(cleanUp) }
    }

    static func cleanUp() {
        cleanUps.withLock { cleanUps in
            Staging.abandonAll()
            while let cleanUp = cleanUps.popLast() { cleanUp() }
            TerminalMode.restoreForGood()
            Console.clearLiveIfFree()
        }
    }

    /// Ends by the signal itself, which is how a shell knows to stop a loop or a script too.
    static func die(of signal: Int32) -> Never {
        cleanUp()
        Glibc.signal(signal, SIG_DFL)
        kill(getpid(), signal)
        // Reached only where the signal cannot kill: when it is blocked, or in a container's first process.
        sleep(1)
        _exit(128 + signal)
    }

    /// Once a fatal signal has come, never returns: failures that the signal caused are not worth telling.
    static func yieldIfDying() {
        while isDying.load(ordering: .sequentiallyConsistent) { pause() }
    }

    /// A signal that the parent ignores, as under `nohup`, stays ignored.
    private static func catchUnlessIgnored(_ signal: Int32, _ handler: @convention(c) (Int32) -> Void) {
        let previous = Glibc.signal(signal, handler)
        if unsafeBitCast(previous, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self) {
            Glibc.signal(signal, SIG_IGN)
        }
    }
}
