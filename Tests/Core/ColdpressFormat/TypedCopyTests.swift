import ColdpressFormat
import TestSupport
import Testing

@Suite struct TypedCopyTests {
    /// Any bytes make an unencrypted payload, as long as nobody opens it.
    private func payload(length: Int, seed: Int = 1) throws -> Payload {
        var random = Seeded(seed)
        var bytes = [UInt8(ascii: "N")]
        bytes.append(bigEndian: UInt32(length))
        return try Payload(bytes: bytes + random.bytes(length - bytes.count))
    }

    private func read(_ lines: [String]) -> TypedLines {
        lines.reduce(into: TypedLines()) { $0.add(line: $1) }
    }

    @Test(arguments: Array(25...61) + [4499, 4500])
    func everyLengthComesBack(length: Int) throws {
        let payload = try payload(length: length)
        let lines = TypedCopy.lines(for: payload)
        #expect(lines.count == TypedCopy.lineCount(payloadLength: length))
        #expect(try read(lines).copies.map { try $0.payload().bytes } == [payload.bytes])
    }

    @Test func aLongPayloadHasNoCopy() throws {
        #expect(TypedCopy.lines(for: try payload(length: TypedCopy.mostBytes + 1)).isEmpty)
    }

    @Test func takesSeveralSetsAsPeopleTypeThem() throws {
        var random = Seeded(2)
        let payloads = try (1...3).map { try payload(length: 300, seed: $0) }.sorted { $0.setID < $1.setID }
        let habits: [(String) -> String] = [
            { $0.lowercased() }, { $0.replacing(" ", with: "") }, { "\t" + $0.replacing(" ", with: " - ") },
            { $0.replacing("0", with: "O").replacing("1", with: "l") },
            { $0.replacing("1", with: "I") + "\r" },
        ]
        let typed = payloads.flatMap(TypedCopy.lines).map { habits[random.number(in: 0...4)]($0) }
        let prose = ["Look: 100 ways to open this page", "2031-04-09", String(repeating: "0017", count: 14)]
        let lines = read((typed + typed.prefix(5) + prose).shuffled(using: &random))
        #expect(try lines.copies.map { try $0.payload().bytes } == payloads.map(\.bytes))
        #expect(lines.headerProblem == nil)
    }

    /// The header, a full line and the short last line.
    @Test(arguments: [0, 2, 3])
    func everyWrongCharacterAndSwapIsTracedToItsLine(number: Int) throws {
        let lines = TypedCopy.lines(for: try payload(length: 70))
        let right = Array(lines[number].replacing(" ", with: ""))
        var slips: [[Character]] = []
        for place in right.indices {
            for wrong in "0123456789ABCDEFGHJKMNPQRSTUVWXYZ?" {
                slips.append(Array(right[..<place] + [wrong] + right[(place + 1)...]))
            }
            slips.append(right)
            slips[slips.count - 1].swapAt(place, (place + 1) % right.count)
        }
        let others = read(lines.filter { $0 != lines[number] })
        for slip in slips where slip != right {
            var typed = others
            typed.add(line: String(slip))
            let messages = (typed.copies.map(\.problem) + [typed.headerProblem]).compactMap { $0?.message }
            #expect(messages.count == 1 && messages[0].contains("ine 00\(number) "), "\(String(slip))")
            #expect(
                messages.allSatisfy { $0.contains("typ") && !$0.hasSuffix("is missing.") }, "\(String(slip))")
        }
    }

    @Test func tellsMissingLinesFromMistypedOnes() throws {
        let lines = TypedCopy.lines(for: try payload(length: 300))
        let gaps = try #require(read(Array(lines[...3] + lines[7...])).copies.first)
        #expect(gaps.problem?.message.hasSuffix(", lines 004-006 are missing.") == true)
        #expect(failure { try gaps.payload() } == .incomplete)
        let short = read(lines.dropLast() + [String(lines[10].dropLast())])
        #expect(short.copies.first?.problem?.message.hasSuffix(", line 010 has a typo.") == true)
        #expect(read(Array(lines[1...])).headerProblem?.message == "Line 000 of the typed copy is missing.")
    }

    @Test func aLineOfAnotherSetDoesNotStandIn() throws {
        let (ours, theirs) = (try payload(length: 300), try payload(length: 300, seed: 9))
        var lines = TypedCopy.lines(for: ours)
        lines[4] = TypedCopy.lines(for: theirs)[4]
        #expect(read(lines).copies.map(\.wanted) == [[4]])
    }
}
