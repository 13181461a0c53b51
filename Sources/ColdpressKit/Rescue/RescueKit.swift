/// The pages that let someone restore a backup without coldpress. They are the same for every backup.
package enum RescueKit {
    /// The script is Examples/rescue.py, which the package's manifest compiles in.
    package static func printout(paper: Paper, directions: Directions) throws -> Printout {
        let script = PackageResources.rescue_py
        let parts = try ScriptParts(script)
        let pages = try KitPages(
            script: String(decoding: script, as: UTF8.self), parts: parts.texts, joiner: parts.joiner,
            directions: directions, paper: paper, ruler: .pango)
        return Printout(pages: pages.pages, paper: paper, title: .kitTitle)
    }
}
