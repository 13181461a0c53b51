extension GrayImage {
    /// The mean of each `factor` by `factor` block. Pixels that fill no block are dropped.
    package func shrunk(by factor: Int) -> GrayImage {
        guard factor > 1 else { return self }
        let (columns, rows) = (width / factor, height / factor)
        var sums = [UInt32](repeating: 0, count: width)
        let result = [UInt8](unsafeUninitializedCapacity: columns * rows) { result, count in
            for row in 0..<rows {
                for y in (row * factor)..<((row + 1) * factor) { Self.add(pixels[(y * width)...], to: &sums) }
                Self.average(
                    &sums, by: factor, into: .init(rebasing: result[(row * columns)...].prefix(columns)))
            }
            count = columns * rows
        }
        return GrayImage(width: columns, height: rows, pixels: result)
    }

    /// Takes the mean of each square from the sums of its columns, and clears those.
    private static func average(
        _ sums: inout [UInt32], by factor: Int, into row: UnsafeMutableBufferPointer<UInt8>
    ) {
        precondition(sums.count >= row.count * factor)
        let area = UInt64(factor) * UInt64(factor)
        sums.withUnsafeMutableBufferPointer { sums in
            var x = 0
            for column in row.indices {
                var sum: UInt64 = 0
                for _ in 0..<factor { (sum, x) = (sum &+ UInt64(sums[x]), x &+ 1) }
                row[column] = UInt8(truncatingIfNeeded: sum / area)
            }
            sums.update(repeating: 0)
        }
    }

    /// Unchecked, so that the compiler can use vector instructions.
    private static func add(_ row: ArraySlice<UInt8>, to sums: inout [UInt32]) {
        precondition(row.count >= sums.count)
        row.withUnsafeBufferPointer { row in
            sums.withUnsafeMutableBufferPointer { sums in
                for x in sums.indices { sums[x] &+= UInt32(row[x]) }
            }
        }
    }

    /// The least factor that brings the longer side to `side` or below.
    package func shrinkFactor(toSide side: Int) -> Int {
        max(1, (max(width, height) + side - 1) / side)
    }
}
