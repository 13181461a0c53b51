/// A picture at full size, half size, quarter size and so on.
struct Pyramid: Sendable {
    /// No code fits in a level with a shorter side than this, in pixels.
    static let smallestSide = 21

    let levels: [GrayImage]

    var width: Double { Double(levels[0].width) }
    var height: Double { Double(levels[0].height) }

    init(_ image: GrayImage) {
        levels = Array(
            sequence(first: image) { min($0.width, $0.height) >= 2 * Self.smallestSide ? $0.halved() : nil })
    }

    func contains(_ point: Point) -> Bool {
        point.x >= 0 && point.x <= width && point.y >= 0 && point.y <= height
    }
}

extension GrayImage {
    /// `fill` gets this picture's pixels, and must write every pixel of the new one.
    @inline(__always)
    private func derive(
        width: Int, height: Int, fill: (UnsafeBufferPointer<UInt8>, UnsafeMutableBufferPointer<UInt8>) -> Void
    ) -> GrayImage {
        let result = [UInt8](unsafeUninitializedCapacity: width * height) { result, count in
            pixels.withUnsafeBufferPointer { fill($0, result) }
            count = width * height
        }
        return GrayImage(width: width, height: height, pixels: result)
    }

    fileprivate func halved() -> GrayImage {
        let (columns, rows) = (width / 2, height / 2)
        return derive(width: columns, height: rows) { source, result in
            let bytes = UnsafeRawBufferPointer(source)
            for y in 0..<rows {
                let (upper, lower, start) = (2 * y * width, (2 * y + 1) * width, y * columns)
                for x in 0..<columns {
                    // Two pixels to a load lets the compiler use vector instructions.
                    let a = bytes.loadUnaligned(fromByteOffset: upper &+ 2 &* x, as: UInt16.self)
                    let b = bytes.loadUnaligned(fromByteOffset: lower &+ 2 &* x, as: UInt16.self)
                    let sum = (a & 0xFF) &+ (a &>> 8) &+ (b & 0xFF) &+ (b &>> 8)
                    result[start &+ x] = UInt8(truncatingIfNeeded: (sum &+ 2) &>> 2)
                }
            }
        }
    }

    /// Blurred by about 1.2 pixels, and made negative if `inverted`.
    func softened(inverted: Bool) -> GrayImage {
        smoothed(step: 1, flip: 0).smoothed(step: width, flip: inverted ? 0xFF : 0)
    }

    /// Averages each pixel with two neighbours on each side, `step` apart in memory.
    private func smoothed(step: Int, flip: UInt8) -> GrayImage {
        derive(width: width, height: height) { source, result in
            let rim = min(2 * step, source.count / 2)
            for i in 0..<rim {
                result[i] = source[i] ^ flip
                result[source.count - 1 - i] = source[source.count - 1 - i] ^ flip
            }
            guard rim == 2 * step else {
                result[rim] = source[rim] ^ flip
                return
            }
            for i in rim..<source.count - rim {
                let near = UInt16(source[i &- step]) &+ UInt16(source[i]) &+ UInt16(source[i &+ step])
                let far = UInt16(source[i &- rim]) &+ UInt16(source[i &+ rim])
                result[i] = UInt8(truncatingIfNeeded: (2 &* near &+ far) &>> 3) ^ flip
            }
        }
    }
}
