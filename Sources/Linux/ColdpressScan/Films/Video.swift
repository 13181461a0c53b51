/// A video, decoded by `ffmpeg`, which is optional. This type alone runs that program and `ffprobe`.
///
/// Decoding every frame costs ten times as much as reading the pages. So where key frames, which decode on
/// their own, come often enough, those are the first look at it.
///
/// Both programs are told which container to expect, so that no file can pass for a playlist and name other files.
final class Video: Film {
    /// Frames a second that are taken from a camera's film.
    private static let samplesASecond = 6
    /// A video with fewer frames a second, or no more frames in all, may be a slide show, and gives them all.
    private static let (leastCameraRate, mostSlides) = (12.0, 40.0)
    /// From this many frames a second, enough are left when those that no other builds on are not decoded.
    private static let leastRateToSkip = 23.0
    /// Seconds that may lie between key frames for those to be worth a look. Phones write one a second.
    private static let longestKeyGap = 1.25
    /// What an iPhone writes into the film of a Live Photo, to tie it to the still.
    private static let livePhotoTag = "com.apple.quicktime.content.identifier"

    let sampleRate: Int?
    let isLive = false
    private let file: File
    private let ffmpeg: Path
    private let decoder: RunningProgram
    private let frames: FrameStream
    /// The arguments that decode it in full, if this is the first look.
    private let fullArguments: [String]?

    private init(_ file: File, ffmpeg: Path, sampleRate: Int?, arguments: [String], then: [String]?) throws {
        (self.file, self.ffmpeg, self.sampleRate, fullArguments) = (file, ffmpeg, sampleRate, then)
        decoder = try RunningProgram(
            ffmpeg, arguments, input: file, seconds: ScanLimits.videoProcessorSeconds)
        frames = FrameStream(Spool(pipe: decoder.output))
    }

    convenience init(_ file: File, container: String, wasNamed: Bool) throws {
        let name = file.name
        guard let ffmpeg = Subprocess.find("ffmpeg"), Subprocess.find("ffprobe") != nil else {
            throw ColdpressError(.unsupported, .needsFFmpeg(name: name, isGIF: container == "gif"))
        }
        let input = ["-v", "error", "-protocol_whitelist", "file", "-f", container, "-i", "/dev/stdin"]
        let facts = try Self.facts(of: file, input: input)
        guard wasNamed || facts["TAG:" + Self.livePhotoTag] == nil else {
            throw UnreadKind.livePhoto.refusal(of: name)
        }
        guard let width = facts["width"].flatMap({ Int($0) }),
            let height = facts["height"].flatMap({ Int($0) })
        else {
            throw UnreadKind.soundOnly.refusal(of: name)
        }
        _ = try PictureSize(width: width, height: height, name: name)
        let seconds = facts["duration"].flatMap { Double($0) }
        guard seconds ?? 0 <= Double(ScanLimits.videoMinutes * 60) else {
            throw ColdpressError(.overLimit, .videoTooLong(name: name, minutes: ScanLimits.videoMinutes))
        }
        let fraction = facts["avg_frame_rate", default: ""].split(separator: "/").compactMap { Double($0) }
        let rate = fraction.count == 2 && fraction[1] > 0 ? fraction[0] / fraction[1] : 0
        let isSampled = rate >= Self.leastCameraRate && rate * (seconds ?? .infinity) > Self.mostSlides

        func arguments(skipping: String) -> [String] {
            let threads = ["-threads", String(min(Parallel.jobs, 16))]
            let choice =
                isSampled
                ? ["-vf", "fps=\(Self.samplesASecond):eof_action=pass"] : ["-fps_mode", "passthrough"]
            let output = ["-pix_fmt", "gray", "-c:v", "pgm", "-threads", "1", "-f", "image2pipe", "pipe:1"]
            return [
                ["-nostdin", "-skip_frame", skipping], threads, input, ["-map", "0:V:0"], choice, output,
            ].flatMap(\.self)
        }
        let full = arguments(skipping: isSampled && rate >= Self.leastRateToSkip ? "noref" : "default")
        let startsQuickly = try isSampled && Self.hasRegularKeyFrames(file, input: input)
        try self.init(
            file, ffmpeg: ffmpeg, sampleRate: isSampled ? Self.samplesASecond : nil,
            arguments: startsQuickly ? arguments(skipping: "nokey") : full, then: startsQuickly ? full : nil)
    }

    func inFull() throws -> (any Film)? {
        try fullArguments.map {
            try Video(file, ffmpeg: ffmpeg, sampleRate: sampleRate, arguments: $0, then: nil)
        }
    }

    func hasFrame(within _: Duration) -> Bool { true }

    func next() throws -> Result<Shot, ColdpressError>? {
        if let shot = try frames.next() { return shot }
        let (status, hasComplained) = try decoder.finish()
        guard status != 0 || hasComplained else { return nil }
        throw ColdpressError(.damaged, .videoDamaged(file: file.name))
    }

    /// What `ffprobe` says of the first moving picture and of the whole file.
    private static func facts(of file: File, input: [String]) throws -> [String: String] {
        let entries = "stream=width,height,avg_frame_rate:format=duration:format_tags=\(livePhotoTag)"
        let pairs = try probe(file, input + ["-show_entries", entries, "-of", "default=nw=1"])
            .map { $0.split(separator: "=", maxSplits: 1).map(String.init) }.filter { $0.count == 2 }
        return Dictionary(pairs.map { ($0[0], $0[1]) }) { first, _ in first }
    }

    /// Whether key frames are a small part of all, and never far apart.
    private static func hasRegularKeyFrames(_ file: File, input: [String]) throws -> Bool {
        let packets = try probe(file, input + ["-show_entries", "packet=pts_time,flags", "-of", "csv=p=0"])
            .map { $0.split(separator: ",") }.filter { $0.count >= 2 }
            .compactMap { fields in Double(fields[0]).map { (time: $0, isKey: fields[1].hasPrefix("K")) } }
        let keys = packets.filter(\.isKey).map(\.time).sorted()
        guard let end = packets.map(\.time).max(), !keys.isEmpty, 2 * keys.count < packets.count else {
            return false
        }
        return zip(keys, keys.dropFirst() + [end]).allSatisfy { $1 - $0 <= longestKeyGap }
    }

    private static func probe(_ file: File, _ arguments: [String]) throws -> [Substring] {
        let output = try File.inMemory(name: file.name)
        let outcome = try Subprocess.run(
            "ffprobe", arguments + ["-select_streams", "V:0"], package: "ffmpeg", input: file, output: output)
        guard outcome.status == 0 else {
            throw ColdpressError.damaged(file.name, format: "a video", reason: .damagedOrShort)
        }
        return String(decoding: try SourceBytes(output).held(), as: UTF8.self).split(separator: "\n")
    }
}
