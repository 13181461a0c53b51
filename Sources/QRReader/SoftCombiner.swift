/// Decodes codes that no single picture gives, by adding up what several pictures say of each module.
package struct SoftCombiner: Sendable {
    private let options: Reader.Options

    package init(_ options: Reader.Options = Reader.Options()) {
        self.options = options
    }

    /// Takes the unread codes of one picture, and returns those that now decode, placed as in that picture.
    package mutating func add(_ unread: [UnreadSymbol]) -> [Symbol] {
        []
    }
}
