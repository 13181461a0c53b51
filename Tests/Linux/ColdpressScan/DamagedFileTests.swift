import ColdpressScan
import TestSupport
import Testing

/// The formats that are parsed here and not by a library.
struct DamagedFileTests {
    private static func bmp(bits: UInt8, compression: UInt8, data: [UInt8]) -> [UInt8] {
        let fields: [UInt8] = [54, 40, 4, 2, 1, compression, 0, 0, 0, 0, 0]
        var bytes = Array("BM".utf8) + [UInt8](repeating: 0, count: 8) + fields.flatMap { [$0, 0, 0, 0] }
        bytes[28] = bits
        return bytes + data
    }

    /// Each is four pixels by two.
    private static let files: [[UInt8]] = [
        Array("P5 4 2 255\nabcdefgh".utf8),
        Array("P5 4 2 65535\nabcdefghabcdefgh".utf8),
        Array("P4\n# note\n4 2\nab".utf8),
        Array("P2 4 2 9\n1 2 3 4 5 6 7 8".utf8),
        bmp(bits: 24, compression: 0, data: [UInt8](repeating: 9, count: 24)),
        bmp(bits: 16, compression: 0, data: [UInt8](repeating: 9, count: 16)),
        bmp(bits: 4, compression: 2, data: [4, 0x12, 0, 0, 0, 3, 0x12, 0x30, 0, 2, 1, 0, 0, 1]),
    ]

    private func findings(_ files: [[UInt8]]) async throws -> [Finding] {
        var findings: [Finding] = []
        try await SourceReader(reader: .own).read(files.map { .bytes($0, name: "file") }) {
            findings.append($0)
        }
        return findings
    }

    @Test(arguments: files)
    func aFileThatEndsEarlyIsSaidTo(file: [UInt8]) async throws {
        let scans = try await findings([file, file.dropLast(2)]).compactMap {
            if case .picture(let scan) = $0 { scan } else { nil }
        }
        #expect(scans.map { [$0.width, $0.height] } == [[4, 2], [4, 2]])
        #expect(scans.map { $0.diagnosis?.kind == .damagedFile } == [false, true])
    }

    /// Each is two frames of four pixels by two, with no code.
    private static let streams: [[UInt8]] = [
        files[0] + files[2], Array("YUV4MPEG2 W4 H2 C420\nFRAME\nabcdefghijklFRAME\nabcdefghijkl".utf8),
    ]

    @Test(arguments: streams)
    func aDamagedStreamIsAlwaysAccountedFor(stream: [UInt8]) async throws {
        var random = Seeded(stream.count)
        for index in stream.indices {
            var altered = stream
            altered[index] = random.bytes(1)[0]
            for bytes in [altered, Array(stream[..<index])] {
                #expect(try await findings([bytes]).contains { Problem($0) != nil })
            }
        }
    }

    @Test(arguments: files)
    func anyDamageGivesOneFindingAndNoTrap(file: [UInt8]) async throws {
        var random = Seeded(file.count)
        let altered = (0..<200).map { _ in
            var bytes = file
            bytes[random.number(in: 0...file.count - 1)] = random.bytes(1)[0]
            return bytes
        }
        let damaged = file.indices.map { Array(file[..<$0]) } + altered
        #expect(try await findings(damaged).count == damaged.count)
    }
}
