extension Invocation {
    /// What `--shares` and `--shares-dir` ask for, if they are given.
    func keySplit() throws -> KeySplit? {
        guard let text = string(.shares) else { return nil }
        guard has(.sharesDir) || has(.print) else {
            throw usageError(.sharesNeedPlace)
        }
        let counts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0) }
        guard counts.count == 2, let needed = counts[0], let total = counts[1] else {
            throw usageError(.sharesForm(text: text.quoted))
        }
        return try KeySplit(needed: needed, total: total, folder: path(.sharesDir))
    }
}
