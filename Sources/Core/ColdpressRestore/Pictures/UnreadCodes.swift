/// What pictures have shown of codes that none of them gave, kept so that a later picture can complete it.
package struct UnreadCodes: Sendable {
    private var combiner = SoftCombiner()

    package init() {}

    /// Adds to `scan` the codes that can be read from it and the earlier pictures together.
    package mutating func complete(_ scan: inout PictureScan, runner: Runner = .plain) {
        scan.add(
            combiner.add(scan.unread, reader: Reader(runner: runner, vouch: Frame.vouch)).map(FoundCode.init))
    }
}
