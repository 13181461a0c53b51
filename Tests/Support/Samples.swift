import ColdpressLayout
import ColdpressRestore

/// An unencrypted payload of exactly `length` bytes.
package func payload(length: Int) throws -> Payload {
    var bytes = [UInt8(ascii: "N")]
    bytes.append(bigEndian: UInt32(length))
    return try Payload(bytes: bytes + (5..<length).map { UInt8(truncatingIfNeeded: $0 * $0 / 7) })
}

package func codeSet(length: Int, on grid: CodeGrid) throws -> CodeSet {
    let cut = try Redundancy().cut(
        payloadLength: length, rows: grid.rows, columns: grid.columns, shardLength: grid.shardLength)
    return CodeSet(try payload(length: length), cut: cut)
}

package func cheapKey() throws -> SealingKey {
    try SealingKey(password: Password("pw"), derivation: KeyDerivation(.pbkdf2(rounds: 1)))
}

/// The texts of the codes of an index or an owner's page, of which two are spare.
package func sideCodes(of payload: Payload, as kind: SideCode = .index) throws -> [String] {
    let data = payload.bytes.count.dividedRoundingUp(by: 24)
    let cut = try Cut(dataCodes: data, allCodes: data + 2, stripes: 1, rows: 1, columns: 3, shardLength: 24)
    let codes = CodeSet(payload, cut: cut)
    return (0..<cut.allCodes).map { kind.text(of: codes.frame(at: $0)) }
}

/// What the reader makes of a flawless picture of one code.
package func picture(ofCode text: String) throws -> PictureScan {
    let code = try QRCode(bytes: Array(text.utf8), level: .medium)
    let pixelsPerModule = 4
    let quiet = [UInt8](repeating: 0, count: QRCode.quietModules)
    let blank = [[UInt8]](repeating: quiet + code.row(0).map { _ in 0 } + quiet, count: quiet.count)
    let modules = blank + (0..<code.size).map { quiet + code.row($0) + quiet } + blank
    let side = modules.count * pixelsPerModule
    let pixels: [UInt8] = (0..<side * side).map { at in
        modules[at / side / pixelsPerModule][at % side / pixelsPerModule] == 1 ? 0 : 255
    }
    return PictureScan(
        Pixels(image: GrayImage(width: side, height: side, pixels: pixels)), source: "photo", runner: .plain)
}
