/// What every kind of page tells someone who finds it: the app first, and then the ways that need more skill.
///
/// They name no address but the owner's own, since any other could lapse.
package struct Directions: Sendable {
    /// Where the owner hosts the app.
    package let address: String?
    let addressCode: QRCode?

    /// With no address.
    package init() {
        (address, addressCode) = (nil, nil)
    }

    package init(appAddress: String?) throws(ColdpressError) {
        guard let words = appAddress?.split(whereSeparator: { $0.isWhitespace }), let first = words.first
        else {
            self.init()
            return
        }
        let address = String(first)
        let scheme = ["https://", "http://"].first { address.lowercased().hasPrefix($0) }
        guard let scheme, words.count == 1, address.count > scheme.count, !address.contains("`"),
            address == address.typesettable
        else {
            throw ColdpressError(.usage, .notAnAddress(appAddress: (appAddress ?? "").quoted))
        }
        guard address.utf8.count <= Limits.addressBytes else {
            throw ColdpressError(.overLimit, .addressTooLong(limit: Limits.addressBytes))
        }
        self.init(address: address, code: try QRCode(address, level: .medium))
    }

    private init(address: String, code: QRCode) {
        (self.address, addressCode) = (address, code)
    }

    /// Follows "First," or a step's number. `pictures` is what the app will ask for.
    func firstStep(askingFor pictures: String) -> String {
        String.openFromStick(app: StickFile.app.name, pictures: pictures)
    }

    var fallbacks: String {
        let copy =
            address.map { String.goToAddress(address: $0) }
            ?? String.relativesMayHaveIt
        return
            .noStick(copy: copy)
    }
}

extension Column {
    /// The address is printed no larger than this, so that it is not taken for part of the backup.
    private static let addressModuleDots = 10

    /// A paragraph in at most `height`, with the code for any address of the `directions` at its right.
    mutating func add(_ text: Text, with directions: Directions, height: Double = 300, then gap: Double = 0) {
        var side = 0.0
        var textWidth = width
        if let code = directions.addressCode {
            let across = code.size + 2 * QRCode.quietModules
            // The quiet zone below it may be in the page's margin.
            let fitting = height.pointsInDots / (across - QRCode.quietModules) / 2 * 2
            let dots = max(4, min(Self.addressModuleDots, fitting))
            side = (across * dots).dotsInPoints
            textWidth -= ((across - QRCode.quietModules) * dots).dotsInPoints + 2
            drawing.add(
                code, x: (left + width).pointsInDots - code.size * dots,
                y: y.pointsInDots + QRCode.quietModules * dots, moduleDots: dots)
        }
        let text = ruler.fit(text.wrapped(to: textWidth), height: height)
        drawing.add(text, x: left, y: y)
        y += max(side, ruler.height(of: text)) + gap
    }
}
