import Foundation
import PackagePlugin

/// Gives `ColdpressWasm` the Swift side of the app's calls, which `make wasm` has written.
@main
struct Boundary: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target _: any Target) -> [Command] {
        let source = context.package.directoryURL.appending(path: ".build/wasm/Boundary.swift")
        let copy = context.pluginWorkDirectoryURL.appending(path: "Boundary.swift")
        return [
            .buildCommand(
                displayName: "Copying the boundary", executable: URL(filePath: "/bin/cp"),
                arguments: [source.path, copy.path], inputFiles: [source], outputFiles: [copy])
        ]
    }
}
