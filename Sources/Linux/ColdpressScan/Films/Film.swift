/// Frames that come one after another: from a video, or from a camera down a pipe.
protocol Film: AnyObject {
    /// Frames a second, if they are samples of a camera's steady run, in which no single one matters.
    /// Nil if each may be a page of its own.
    var sampleRate: Int? { get }
    /// Whether it comes down a pipe, and so may never end.
    var isLive: Bool { get }

    /// Whether the next frame, or the end, begins to come in that time.
    func hasFrame(within time: Duration) -> Bool

    /// Nil at the end. A frame that cannot be decoded is a failure of its own; a throw ends the film.
    func next() throws -> Result<Shot, ColdpressError>?

    /// The same film in full, if these frames were only a quick first look at it.
    func inFull() throws -> (any Film)?
}

extension Film {
    func inFull() -> (any Film)? { nil }
}

/// One frame of a film. (A *frame* in code is a shard with its header.)
struct Shot {
    let pixels: Pixels
    var orientation = Orientation.upright
}
