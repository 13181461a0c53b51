import Glibc
import Synchronization

/// Reads lines of any length from a terminal, straight into locked memory. The terminal is as it was once
/// the editor is closed.
///
/// Backspace, Ctrl-U and Ctrl-W erase. Arrow keys and the like are dropped, not taken for text.
final class LineEditor {
    private enum Key {
        case text(UInt8)
        case enter, end, eraseCharacter, eraseWord, eraseLine, ignored
    }

    /// Habit makes people press Ctrl-D twice in mid-line. The second must not cancel the next prompt.
    private static let expectsSecondEnd = Atomic(false)
    private static let escape: UInt8 = 0x1B
    private static let space = UInt8(ascii: " ")

    private let file: File
    private let echoes: Bool
    private let controlKeys: [UInt8]
    /// Whether Ctrl-D has ended the input.
    private(set) var isAtEnd = false

    init(_ file: File, echoes: Bool) throws {
        self.file = file
        self.echoes = echoes
        controlKeys = withUnsafeBytes(of: try TerminalMode.takeOver(file).c_cc) { Array($0) }
    }

    func close() {
        TerminalMode.restore()
    }

    /// The next line, without its line end. At the end of input, what was typed on the last line.
    func readLine() throws -> SecretBytes {
        var line = SecretBytes(copying: [])
        var isFinished = false
        while !isFinished {
            guard line.count <= Limits.documentBytes else {
                throw ColdpressError(.overLimit, .typedLineTooLong(limit: Limits.documentBytes.byteSize))
            }
            line = try SecretBytes(capacity: max(1024, line.count * 2)) { [line] buffer in
                line.withBytes { buffer.copyMemory(from: $0) }
                var count = line.count
                while count < buffer.count, !isFinished { isFinished = try edit(buffer, count: &count) }
                return count
            }
        }
        return line
    }

    /// Applies one key, and returns whether it ended the line.
    private func edit(_ buffer: UnsafeMutableRawBufferPointer, count: inout Int) throws -> Bool {
        let key = try readKey()
        let isForgiven = Self.expectsSecondEnd.exchange(false, ordering: .relaxed)
        switch key {
        case .text(let byte):
            buffer[count] = byte
            count += 1
            echo([byte < Self.space && byte != UInt8(ascii: "\t") ? UInt8(ascii: "?") : byte])
        case .eraseCharacter: erase(buffer, count: &count)
        case .eraseLine: while count > 0 { erase(buffer, count: &count) }
        case .eraseWord:
            while count > 0, buffer[count - 1] == Self.space { erase(buffer, count: &count) }
            while count > 0, buffer[count - 1] != Self.space { erase(buffer, count: &count) }
        case .enter:
            echo("\n".utf8)
            return true
        case .end where !isForgiven:
            isAtEnd = true
            if count > 0 {
                echo("\n".utf8)
                Self.expectsSecondEnd.store(true, ordering: .relaxed)
            }
            return true
        case .end, .ignored: break
        }
        return false
    }

    private func erase(_ buffer: UnsafeMutableRawBufferPointer, count: inout Int) {
        guard count > 0 else { return }
        repeat { count -= 1 } while count > 0 && UTF8.isContinuation(buffer[count])
        echo("\u{8} \u{8}".utf8)
    }

    private func readKey() throws -> Key {
        guard let byte = try readByte() else { return .end }
        switch byte {
        // A Ctrl-D that was typed before the terminal was taken over arrives as 0.
        case 0, controlKeys[Int(VEOF)]: return .end
        case UInt8(ascii: "\n"), UInt8(ascii: "\r"): return .enter
        case controlKeys[Int(VERASE)], 0x08, 0x7F: return .eraseCharacter
        case controlKeys[Int(VWERASE)]: return .eraseWord
        case controlKeys[Int(VKILL)]: return .eraseLine
        case Self.escape: return try readEscapeSequence()
        default: return .text(byte)
        }
    }

    /// ESC, then `[` or `O`, then parameters up to a byte from `@` on. After a lone ESC, the next key counts.
    private func readEscapeSequence() throws -> Key {
        var waiting = pollfd(fd: file.descriptor, events: Int16(POLLIN), revents: 0)
        let sequenceMilliseconds: Int32 = 50
        guard poll(&waiting, 1, sequenceMilliseconds) > 0, let next = try readByte() else { return .ignored }
        guard "[O".utf8.contains(next) else { return next == UInt8(ascii: "\n") ? .enter : .text(next) }
        while let byte = try readByte(), (Self.space..<UInt8(ascii: "@")).contains(byte) {}
        return .ignored
    }

    private func readByte() throws -> UInt8? {
        var byte: UInt8 = 0
        return try withUnsafeMutableBytes(of: &byte) { try file.read(into: $0) } == 0 ? nil : byte
    }

    private func echo(_ bytes: some Sequence<UInt8>) {
        if echoes { try? file.write(Array(bytes)) }
    }
}
