/// What a code holds is found by asking the encoder, so there is no table to disagree with it.
extension CodeGrid {
    /// The largest QR code holds 7,089 digits.
    private static let mostGroups = 7089 / Digits.groupDigits

    /// The longest shard whose frame fits a code.
    static func shardLength(version: Int, level: CorrectionLevel) throws(ColdpressError) -> Int {
        guard QRCode.versions.contains(version) else {
            throw ColdpressError(.usage, .noSuchVersion(version: version))
        }
        var (fitting, tooMany) = (0, mostGroups + 1)
        while tooMany - fitting > 1 {
            let groups = (fitting + tooMany) / 2
            let fits = (try? QRCode(text(groups: groups), version: version, level: level)) != nil
            (fitting, tooMany) = fits ? (groups, tooMany) : (fitting, groups)
        }
        let length = fitting * Digits.groupBytes - Frame.overhead
        guard length > 0 else {
            throw ColdpressError(
                .usage,
                .versionHasNoRoom(
                    version: version, level: level.name, overhead: Frame.overhead,
                    least: leastVersion(shardLength: 1, level: level) ?? QRCode.versions.upperBound))
        }
        return length
    }

    /// The smallest version that holds a frame with such a shard, if any does.
    static func leastVersion(shardLength: Int, level: CorrectionLevel) -> Int? {
        let groups = (shardLength + Frame.overhead).dividedRoundingUp(by: Digits.groupBytes)
        return groups > mostGroups ? nil : try? QRCode(text(groups: groups), level: level).version
    }

    private static func text(groups: Int) -> String {
        Frame.prefix + String(repeating: "0", count: groups * Digits.groupDigits)
    }
}
