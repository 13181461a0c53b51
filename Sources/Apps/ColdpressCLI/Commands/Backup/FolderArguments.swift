extension Invocation {
    /// What `--exclude` and `--follow-symlinks` ask for.
    var walkOptions: TreeWalk.Options {
        TreeWalk.Options(excludes: strings(.exclude), followsLinks: has(.followSymlinks))
    }

    /// Tells what a folder's backup leaves out. Anything unreadable counts in the exit status.
    func show(_ reports: [FileReport]) {
        for item in reports {
            if let error = item.error {
                report(error.saying(item.description))
            } else {
                Console.warn(item.worded)
            }
        }
    }
}

extension FileReport: JSONValue {
    package var json: JSON { ["path": path, "reason": reason.rawValue, "message": worded] }
}
