import CHEIF
import Glibc

/// A HEIC or AVIF file, decoded in memory and turned upright by libheif. This type alone touches that
/// library, which is optional and so is loaded when first needed.
final class HEIFPicture: Picture {
    private typealias Handle = OpaquePointer?
    private typealias Output = UnsafeMutablePointer<Handle>
    private typealias Free = @convention(c) (Handle) -> Void
    private typealias Property = @convention(c) (Handle) -> Int32
    private typealias ChannelProperty = @convention(c) (Handle, Int32) -> Int32

    /// Values of libheif's enumerations.
    private static let (rgbSpace, rgbChroma, rgbaChroma, interleavedChannel): (Int32, Int32, Int32, Int32) = (
        1, 10, 11, 10
    )
    private static let (hevcFormat, av1Format): (Int32, Int32) = (1, 4)
    private static let (missingCodec, missingPlugin): (Int32, Int32) = (3000, 11)
    nonisolated(unsafe) private static let library = dlopen("libheif.so.1", RTLD_NOW | RTLD_LOCAL)

    let size: PictureSize
    private let name: String
    private let bytes: [UInt8]

    /// The library joins a photo's tiles in three planes, and then interleaves them.
    var workingBytes: Int { bytes.count + 7 * size.pixels }

    init(_ file: SourceBytes) throws {
        name = file.name
        (bytes, size) = try Self.opened(file.held(), name: file.name)
    }

    /// The file as it is or, if libheif refuses that, with fewer references between its items.
    private static func opened(_ bytes: [UInt8], name: String) throws -> ([UInt8], PictureSize) {
        do {
            return (bytes, try size(of: bytes, name: name))
        } catch let error as ColdpressError where error.kind == .damaged {
            for keeps in [true, false] {
                guard let trimmed = HEIFReferences.trimmed(bytes, keepingAuxiliaries: keeps) else { continue }
                do {
                    return (trimmed, try size(of: trimmed, name: name))
                } catch let error as ColdpressError where error.kind == .damaged {
                    continue
                }
            }
            throw error
        }
    }

    private static func size(of bytes: [UInt8], name: String) throws -> PictureSize {
        try withPrimaryImage(in: bytes, name: name) { handle in
            try PictureSize(
                width: function("image_handle_get_width", Property.self)(handle),
                height: function("image_handle_get_height", Property.self)(handle), name: name)
        }
    }

    func decode() throws -> Pixels {
        typealias Decode = @convention(c) (Handle, Output, Int32, Int32, Handle) -> heif_outcome
        typealias Plane = @convention(c) (Handle, Int32, UnsafeMutablePointer<Int32>) -> UnsafeRawPointer?
        return try Self.withPrimaryImage(in: bytes, name: name) { handle in
            let release = try Self.function("image_release", Free.self)
            let hasAlpha = try Self.function("image_handle_has_alpha_channel", Property.self)(handle) != 0
            let (format, chroma) = hasAlpha ? (RowFormat.rgba, Self.rgbaChroma) : (.rgb, Self.rgbChroma)
            var image: Handle = nil
            let outcome = try Self.function("decode_image", Decode.self)(
                handle, &image, Self.rgbSpace, chroma, nil)
            if outcome.code != 0 { try requireDecoder() }
            try Self.check(outcome, name)
            defer { release(image) }

            let channel = Self.interleavedChannel
            let size = try PictureSize(
                width: Self.function("image_get_width", ChannelProperty.self)(image, channel),
                height: Self.function("image_get_height", ChannelProperty.self)(image, channel), name: name)
            var rowBytes: Int32 = 0
            guard
                let start = try Self.function("image_get_plane_readonly", Plane.self)(
                    image, channel, &rowBytes),
                rowBytes >= format.byteCount(width: size.width)
            else { throw ColdpressError.damaged(name, format: "HEIC", reason: .hasNoPixels) }
            let rows = UnsafeRawBufferPointer(start: start, count: Int(rowBytes) * size.height)
            return Pixels(
                image: size.image { format.convert(rows, rowBytes: Int(rowBytes), size: size, to: $0) })
        }
    }

    /// Decoders are plugins in packages of their own. Each version of libheif has another error for a missing one.
    private func requireDecoder() throws {
        let isAVIF = bytes.dropFirst(8).starts(with: "avif".utf8)
        let (format, codec, package) =
            isAVIF
            ? (Self.av1Format, "AV1", "libheif-plugin-dav1d")
            : (Self.hevcFormat, "HEVC", "libheif-plugin-libde265")
        let hasDecoder = try Self.function("have_decoder_for_format", (@convention(c) (Int32) -> Int32).self)
        guard hasDecoder(format) == 0 else { return }
        throw ColdpressError(.system, .heifPluginMissing(name: name, codec: codec, package: package))
    }

    private static func withPrimaryImage<Result>(
        in bytes: [UInt8], name: String, _ body: (Handle) throws -> Result
    )
        throws -> Result
    {
        typealias Read = @convention(c) (Handle, UnsafeRawPointer?, Int, Handle) -> heif_outcome
        typealias Primary = @convention(c) (Handle, Output) -> heif_outcome
        guard library != nil else {
            throw ColdpressError(.system, .heifMissing(name: name))
        }
        let (free, release) = try (
            function("context_free", Free.self), function("image_handle_release", Free.self)
        )
        let context = try function("context_alloc", (@convention(c) () -> Handle).self)()
        defer { free(context) }
        return try bytes.withUnsafeBytes { bytes in
            let read = try function("context_read_from_memory_without_copy", Read.self)
            try check(read(context, bytes.baseAddress, bytes.count, nil), name)
            var handle: Handle = nil
            try check(function("context_get_primary_image_handle", Primary.self)(context, &handle), name)
            defer { release(handle) }
            return try body(handle)
        }
    }

    private static func function<Function>(_ name: String, _: Function.Type) throws -> Function {
        guard let library, let address = dlsym(library, "heif_" + name) else {
            throw ColdpressError(.system, .heifTooOld(name: name))
        }
        return unsafeBitCast(address, to: Function.self)
    }

    private static func check(_ outcome: heif_outcome, _ name: String) throws {
        guard outcome.code != 0 else { return }
        guard outcome.subcode != missingCodec, outcome.code != missingPlugin else {
            throw ColdpressError(.system, .heifDecoderMissing(name: name))
        }
        throw ColdpressError(.damaged, .heifDamaged(name: name))
    }
}
