import ColdpressKit

extension Target {
    /// The codes of a rescue kit, parted by zero bytes, and the app's address.
    static let kit = Target {
        let directions = try Directions(appAddress: "https://example.org/app/")
        let pages = try RescueKit.printout(paper: .a4, directions: directions).pages
        return try pages.map {
            try Array($0.draw(.pango).codes.map(\.symbol.text).joined(separator: "\0").utf8)
        }
    } run: { bytes in
        var check = try emptyKitCheck.get()
        for text in bytes.split(separator: 0).map({ String(decoding: $0, as: UTF8.self) }) {
            check.add(text, margin: 1)
            if let address = try? Directions(appAddress: text).address {
                precondition(address.utf8.count <= Limits.addressBytes && address == address.printable)
            }
        }
        if let result = check.result {
            precondition(result.missingParts.allSatisfy((1...result.partCount).contains))
        }
    }

    private static let emptyKitCheck = Result { try KitCheck() }
}
