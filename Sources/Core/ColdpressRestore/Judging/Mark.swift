/// How a code in a picture is shown to someone who checks the paper.
package enum Mark: String {
    case good, weak, unread
}

extension PictureScan {
    /// The codes of ours that the picture gave, after the places where it gave none.
    package var marks: [(corners: [Point], mark: Mark)] {
        let views = PageView.all(in: self)
        let read = views.flatMap { $0.codes.values }
        let gaps = views.flatMap { $0.gaps }.compactMap { $0.corners }
        let known = (gaps + read.map { $0.corners }).map { $0.centre }
        let others = unread.map { $0.corners }.filter { !known.contains(where: $0.surround) }
        return (gaps + others).map { ($0, .unread) }
            + read.map { ($0.corners, $0.margin < FoundCode.weakMargin ? .weak : .good) }
    }
}
