import Foundation

extension Backup {
    /// Fresh sheets for a complete set in a pile, however worn its pages were. No password is needed.
    ///
    /// With the density `auto` the codes are the very same, so old and new pages mix, and the options on
    /// parity have no say. Any other density cuts the payload anew, under the same ID.
    ///
    /// - Parameters:
    ///   - id: The set; nil for the only complete one.
    ///   - pile: What was read of the old pages.
    ///   - title: The title to print. The stored one is inside the encryption.
    ///   - options: How the new sheets look.
    public init(
        reprinting id: SetID? = nil, from pile: Pile, title: String? = nil,
        options: SheetOptions = SheetOptions()
    ) throws {
        let state = pile.state
        try self.init(reprinting: state.codeSet(of: state.choose(id)), title: title, options: options)
    }

    /// `madeOn` is when the backup was made, if that is known.
    package init(reprinting old: CodeSet, title: String?, madeOn: Date? = nil, options: SheetOptions) throws {
        var codes = old
        let grid: CodeGrid
        if options.density == .auto {
            grid = try CodeGrid(matching: old.cut)
        } else {
            let layout = try options.layout(payloadLength: old.payload.bytes.count)
            grid = layout.grid
            if layout.cut != old.cut { codes = CodeSet(old.payload, cut: layout.cut) }
        }
        try self.init(codes, grid: grid, title: title, options: options, madeOn: madeOn, reprintedOn: Date())
        {
            [payload = old.payload] in
            $0.bytes == payload.bytes
        }
    }
}
