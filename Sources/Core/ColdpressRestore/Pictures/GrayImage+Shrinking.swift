extension GrayImage {
    /// The mean of each `factor` by `factor` block. Pixels that fill no block are dropped.
    package func shrunk(by factor: Int) -> GrayImage {
        guard factor > 1 else { return self }
        let (columns, rows) = (width / factor, height / factor)
        var result: [UInt8] = []
        result.reserveCapacity(columns * rows)
        var sums = [UInt32](repeating: 0, count: width)
        for row in 0..<rows {
            for x in sums.indices { sums[x] = 0 }
            for y in (row * factor)..<((row + 1) * factor) { Self.add(pixels[(y * width)...], to: &sums) }
            for column in 0..<columns {
                var sum = 0
                for x in (column * factor)..<((column + 1) * factor) { sum += Int(sums[x]) }
                result.append(UInt8(sum / (factor * factor)))
            }
        }
        return GrayImage(width: columns, height: rows, pixels: result)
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
