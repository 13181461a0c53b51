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
            throw ColdpressError(
                .usage, "\((appAddress ?? "").quoted) is not a web address.",
                hint: "Copy it from the browser's address bar, with https:// in front.")
        }
        guard address.utf8.count <= Limits.addressBytes else {
            throw ColdpressError(
                .overLimit, "The app's address is longer than the limit of \(Limits.addressBytes) bytes.",
                hint: "Host the app at a shorter one, which will also be easier to type.")
        }
        self.init(address: address, code: try QRCode(address, level: .medium))
    }

    private init(address: String, code: QRCode) {
        (self.address, addressCode) = (address, code)
    }

    /// Follows "First," or a step's number. `pictures` is what the app will ask for.
    func firstStep(askingFor pictures: String) -> String {
        "open the file `\(StickFile.app.name)` from the memory stick kept with the backup. It works in a computer's "
            + "web browser, offline, and asks for \(pictures)."
    }

    var fallbacks: String {
        let copy =
            address.map { "Go to `\($0)` (the small code leads there)." }
            ?? "Relatives may have that file in their mail."
        return
            "*No stick?* \(copy) Or ask a friend who knows computers to run `coldpress restore` on Linux, or to "
            + "follow the printed rescue kit."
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
