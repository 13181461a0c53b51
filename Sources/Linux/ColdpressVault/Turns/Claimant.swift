import Foundation

/// A process that uses a vault, described so that another can often prove that it has stopped.
struct Claimant: Equatable, CustomStringConvertible {
    private static let markBytes = 6

    /// Without the boot's ID nothing can be proved, which values that equal no others bring about.
    private static let system: (computer: String, boot: String, processes: String) = {
        let text = { (path: Path) in (try? File(path).read(upTo: 256))?.hex }
        let unknown = Random.bytes(markBytes).hex
        guard let boot = text("/proc/sys/kernel/random/boot_id") else { return (unknown, unknown, unknown) }
        return (
            mark(["/etc/machine-id", "/proc/sys/kernel/hostname"].compactMap(text).joined()), mark(boot),
            (try? FileSystem.linkTarget("/proc/self/ns/pid")).map { mark($0.string) } ?? unknown
        )
    }()

    private let computer: String
    private let boot: String
    /// The scope of the lock that it held.
    private let lock: String
    /// The namespace in which `process` has its meaning.
    private let processes: String
    private let process: pid_t

    /// This process, for as long as it holds `lock`.
    init(holding lock: FileLock?) {
        (computer, boot, processes) = Self.system
        self.lock = lock.map { Self.mark($0.scope) } ?? Random.bytes(Self.markBytes).hex
        process = getpid()
    }

    init?(_ description: Substring) {
        let parts = description.split(separator: "-").map(String.init)
        guard parts.count == 5, let process = pid_t(parts[4]), process > 0 else { return nil }
        (computer, boot, lock, processes, self.process) = (parts[0], parts[1], parts[2], parts[3], process)
    }

    var description: String { "\(computer)-\(boot)-\(lock)-\(processes)-\(process)" }

    /// Whether `other` is certain to be at work no more. Of another computer, that is never known.
    func outlives(_ other: Claimant) -> Bool {
        guard boot == other.boot else { return computer == other.computer }
        return lock == other.lock
            || processes == other.processes && kill(other.process, 0) != 0 && errno == ESRCH
    }

    private static func mark(_ text: String) -> String {
        Array(sha256(Array("coldpress \(text)".utf8)).prefix(markBytes)).hex
    }
}
