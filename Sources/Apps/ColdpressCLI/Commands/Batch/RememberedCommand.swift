import Foundation

/// The inputs and options of a batch's last run.
///
/// They are kept with the user, under the binder's name. In the batch's folder they would show names, and whoever can
/// write there could have the next run copy any of the user's files under a lock of their own.
private struct RememberedCommand: Codable {
    var operands: [String]
    var values: [String: [String]]

    /// How the sheets look. Each of these holds until it is given anew.
    static let look = Option.sheets.without(.print, .printer, .dryRun, .noSelfCheck) + [.shrink]
    /// Patterns add to those that are remembered. The locks come back only with the inputs, and if no more than a
    /// password is given.
    static let selection = [Option.exclude, .followSymlinks]
    static let locks = [Option.passwordFile, .askPassword, .noEncrypt] + Option.locks

    /// The first is this folder's own, since a copy of it has the same name. The second serves one that was moved,
    /// but gives no inputs and no locks: anyone can put another binder's name in a folder.
    static func files(ofBinder name: [UInt8], in folder: Path) -> [Path] {
        let place = sha256(((try? FileSystem.resolve(folder)) ?? folder).bytes).prefix(8)
        return [name + place, name].map { .userState / "commands" / Path($0.hex) }
    }

    static func anchored(_ text: String, isPattern: Bool = false) -> String {
        let folder = ((try? FileSystem.resolve(".")) ?? ".").string
        let literal = isPattern ? folder.map { #"[*?\"#.contains($0) ? "\\\($0)" : "\($0)" }.joined() : folder
        return Path(text).isAbsolute ? text : (Path(literal) / Path(text)).string
    }
}

extension Invocation {
    /// Adds to the arguments what the batch in `folder` was last run with.
    func recall(batchIn folder: Path) {
        guard let name = try? BatchFolder(path: folder).binder().name,
            case let files = RememberedCommand.files(ofBinder: name, in: folder).map({ try? File($0) }),
            let bytes = try? (files[0] ?? files[1])?.readAll(limit: Limits.documentBytes),
            let last = try? JSONDecoder().decode(RememberedCommand.self, from: Data(bytes))
        else { return }
        let isBare = route.command.name == Command.batch.name && operands.isEmpty && files[0] != nil
        var wanted = has(.defaults) ? [] : RememberedCommand.look + RememberedCommand.selection
        if isBare, !(Option.locks + [.noEncrypt, .generatePassword]).contains(where: has) {
            wanted += RememberedCommand.locks
        }

        let given = route.options.filter(has)
        var values: [String: [String]] = [:]
        for option in wanted
        where route.options.contains(where: { $0.name == option.name })
            && !given.contains(where: {
                $0.excludes.contains(option.name) || option.excludes.contains($0.name)
            })
        {
            let added = option.name == Option.exclude.name
            values[option.name] =
                !has(option)
                ? last.values[option.name]
                : added ? last.values[option.name].map { $0 + strings(option) } : nil
        }
        add(values, operands: isBare ? last.operands : operands)
    }

    /// A failure only means that the next command must be given in full.
    func remember(forBinder name: [UInt8], in folder: Path) {
        let anchored = { RememberedCommand.anchored($0) }
        var command = RememberedCommand(
            operands: route.command.name == Command.batch.name ? operands.map(anchored) : [], values: [:])
        for option in RememberedCommand.look + RememberedCommand.selection + RememberedCommand.locks
        where has(option) {
            command.values[option.name] = strings(option)
            guard option.namesInput else { continue }
            // A pipe cannot be read again.
            let files = paths(option).filter { $0.inputStream == nil }
            command.values[option.name] = files.isEmpty ? nil : files.map { anchored($0.string) }
        }
        // A later run, as from a timer, may have another locale.
        command.values[Option.language.name] = [language.tag]
        if let generated = path(.passwordOut), generated.outputStream == nil {
            command.values[Option.passwordFile.name] = [anchored(generated.string)]
        }
        // A pattern may spell out the path of an input as that was given.
        let patterns = strings(.exclude)
        if !patterns.isEmpty {
            command.values[Option.exclude.name] = Set(
                patterns
                    + patterns.filter(\.isPatternForPath).map {
                        RememberedCommand.anchored($0, isPattern: true)
                    }
            ).sorted()
        }

        for file in RememberedCommand.files(ofBinder: name, in: folder) {
            try? FileSystem.createFolders(file.parent)
            try? FileSystem.writeAtomically(Array(JSONEncoder().encode(command)), to: file, replacing: true)
        }
    }
}
