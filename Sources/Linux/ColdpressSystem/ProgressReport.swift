/// How far a long step has come.
public struct ProgressReport: Sendable {
    /// A step that reports its progress. Later versions may add stages.
    public struct Stage: Hashable, Sendable, CustomStringConvertible {
        /// Pages are being drawn and written.
        public static let drawing = Stage(description: .drawingPages)
        /// New pages are being read back.
        public static let checking = Stage(description: .checkingPages)

        /// The stage in words, fit to label a progress bar.
        public let description: String
    }

    /// The step.
    public let stage: Stage
    /// How many pages are finished.
    public let done: Int
    /// How many there are.
    public let total: Int

    package init(stage: Stage, done: Int, total: Int) {
        (self.stage, self.done, self.total) = (stage, done, total)
    }
}
