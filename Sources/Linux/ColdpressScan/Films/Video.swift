/// A video, decoded by `ffmpeg`, which is optional. This type alone runs that program and `ffprobe`.
///
/// Both are told which container to expect, so that no file can pass for a playlist and name other files.
final class Video: Film {
    /// Frames a second that are taken from a camera's film.
    private static let samplesASecond = 6
    /// A video with fewer frames a second, or no more frames in all, may be a slide show, and gives them all.
    private static let (leastCameraRate, mostSlides) = (12.0, 40.0)
    /// From this many frames a second, enough are left when those that no other builds on are not decoded.
    private static let leastRateToSkip = 23.0
    /// What an iPhone writes into the film of a Live Photo, to tie it to the still.
    private static let livePhotoTag = "com.apple.quicktime.content.identifier"

    let sampleRate: Int?
    let isLive = false
    private let name: String
    private let decoder: RunningProgram
    private let frames: FrameStream

    init(_ file: File, container: String, wasNamed: Bool) throws {
        name = file.name
        guard let ffmpeg = Subprocess.find("ffmpeg"), Subprocess.find("ffprobe") != nil else {
            throw ColdpressError(
                .system,
                "Cannot read \(name): \(container == "gif" ? "a GIF" : "a video") needs the programs ffmpeg and "
                    + "ffprobe, which are not installed.",
                hint: "Install the package ffmpeg (sudo apt install ffmpeg), or give photos of the pages.")
        }
        let input = ["-v", "error", "-protocol_whitelist", "file", "-f", container, "-i", "/dev/stdin"]
        let facts = try Self.probe(file, input: input)
        guard wasNamed || facts["TAG:" + Self.livePhotoTag] == nil else {
            throw UnreadKind(what: "the moving part of a Live Photo", hint: "To have it read too, name it.")
                .refusal(of: name)
        }
        guard let width = facts["width"].flatMap({ Int($0) }), let height = facts["height"].flatMap({ Int($0) })
        else {
            throw UnreadKind(what: "a recording with no picture in it", hint: "Give a film or photos of the pages.")
                .refusal(of: name)
        }
        _ = try PictureSize(width: width, height: height, name: name)
        let seconds = facts["duration"].flatMap { Double($0) }
        guard seconds ?? 0 <= Double(ScanLimits.videoMinutes * 60) else {
            throw ColdpressError(
                .overLimit, "\(name) is longer than the limit of \(ScanLimits.videoMinutes.counting("minute")).",
                hint: "Cut out the part that shows the pages.")
        }
        let fraction = facts["avg_frame_rate", default: ""].split(separator: "/").compactMap { Double($0) }
        let rate = fraction.count == 2 && fraction[1] > 0 ? fraction[0] / fraction[1] : 0
        let isSampled = rate >= Self.leastCameraRate && rate * (seconds ?? .infinity) > Self.mostSlides
        sampleRate = isSampled ? Self.samplesASecond : nil

        var arguments = ["-nostdin", "-threads", String(min(Parallel.jobs, 16))]
        if isSampled, rate >= Self.leastRateToSkip { arguments += ["-skip_frame", "noref"] }
        arguments += input + ["-map", "0:V:0"]
        arguments += isSampled ? ["-vf", "fps=\(Self.samplesASecond)"] : ["-vsync", "passthrough"]
        arguments += ["-pix_fmt", "gray", "-c:v", "pgm", "-threads", "1", "-f", "image2pipe", "pipe:1"]
        decoder = try RunningProgram(ffmpeg, arguments, input: file, seconds: ScanLimits.videoProcessorSeconds)
        frames = FrameStream(Spool(pipe: decoder.output))
    }

    func hasFrame(within _: Duration) -> Bool { true }

    func next() throws -> Result<Shot, ColdpressError>? {
        if let shot = try frames.next() { return shot }
        let (status, hasComplained) = try decoder.finish()
        guard status != 0 || hasComplained else { return nil }
        throw ColdpressError(
            .damaged,
            "Cannot read all of \(name): the video is damaged, ends early or is of a kind that ffmpeg lacks.",
            hint: "Copy the file again from where it came, or give photos of the pages that are missing.")
    }

    /// What `ffprobe` says of the first moving picture and of the whole file.
    private static func probe(_ file: File, input: [String]) throws -> [String: String] {
        let output = try File.inMemory(name: file.name)
        let entries = "stream=width,height,avg_frame_rate:format=duration:format_tags=\(livePhotoTag)"
        let arguments = input + ["-select_streams", "V:0", "-show_entries", entries, "-of", "default=nw=1"]
        guard try Subprocess.run("ffprobe", arguments, package: "ffmpeg", input: file, output: output).status == 0
        else { throw ColdpressError.damaged(file.name, format: "a video", reason: "it is damaged or ends early") }
        let pairs = String(decoding: try output.read(at: 0, count: 1 << 16), as: UTF8.self).split(separator: "\n")
            .map { $0.split(separator: "=", maxSplits: 1).map(String.init) }.filter { $0.count == 2 }
        return Dictionary(pairs.map { ($0[0], $0[1]) }) { first, _ in first }
    }
}
