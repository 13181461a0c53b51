extension Invocation {
    /// What `--shares` and `--shares-dir` ask for, if they are given.
    func keySplit() throws -> KeySplit? {
        guard let text = string(.shares) else { return nil }
        guard has(.sharesDir) || has(.print) else {
            throw usageError("--shares needs --shares-dir, or --print.")
        }
        let counts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0) }
        guard counts.count == 2, let needed = counts[0], let total = counts[1] else {
            throw usageError("--shares takes K/N, such as 3/5 for any three of five, not \(text.quoted).")
        }
        return try KeySplit(needed: needed, total: total, folder: path(.sharesDir))
    }
}
