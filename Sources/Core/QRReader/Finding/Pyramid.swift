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
        let flip: UInt8 = inverted ? 0xFF : 0
        return filtered { a, b, c, d, e in
            let (near, far) = (UInt16(b) &+ UInt16(c) &+ UInt16(d), UInt16(a) &+ UInt16(e))
            return UInt8(truncatingIfNeeded: (2 &* near &+ far) &>> 3)
        } finish: {
            $0 ^ flip
        }
    }

    /// Without the dark lines that are under five pixels wide. Wider shapes keep their size.
    func withoutThinLines() -> GrayImage {
        filtered { max(max(max($0, $1), max($2, $3)), $4) }.filtered {
            min(min(min($0, $1), min($2, $3)), $4)
        }
    }

    /// Mixes each pixel with two neighbours on each side, along the rows and then down the columns.
    @inline(__always)
    private func filtered(
        _ mix: (UInt8, UInt8, UInt8, UInt8, UInt8) -> UInt8, finish: (UInt8) -> UInt8 = { $0 }
    ) -> GrayImage {
        filtered(step: 1, mix) { $0 }.filtered(step: width, mix, finish: finish)
    }

    /// The neighbours are `step` apart in memory. Pixels that lack some are not mixed.
    @inline(__always)
    private func filtered(
        step: Int, _ mix: (UInt8, UInt8, UInt8, UInt8, UInt8) -> UInt8, finish: (UInt8) -> UInt8
    ) -> GrayImage {
        let rim = 2 * step
        precondition(pixels.count >= 2 * rim)
        return derive(width: width, height: height) { source, result in
            for i in 0..<rim {
                result[i] = finish(source[i])
                result[source.count - 1 - i] = finish(source[source.count - 1 - i])
            }
            for i in rim..<source.count - rim {
                result[i] = finish(
                    mix(source[i &- rim], source[i &- step], source[i], source[i &+ step], source[i &+ rim]))
            }
        }
    }
}
