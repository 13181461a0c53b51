/// One page of a PDF, drawn by `pdftoppm` at a resolution that suits what is on it.
struct PDFPicture: Picture {
    /// An image that covers this share of the page is a scan or a photo.
    private static let leastScanCoverage = 0.2
    /// Codes that are images of their own are drawn this large. More is slower and reads no better.
    private static let pixelsPerModule = 2.0
    /// The range of dots an inch for a page of such codes, and for one of drawings or small pictures.
    private static let codeDPI = 150.0...600.0
    private static let drawingDPI = 300.0...600.0
    /// A page of any other length is measured in its own unit, which Poppler ignores. It is drawn as A4 would be.
    private static let paperInches = 2.0...50.0
    private static let a4Inches = 11.7
    /// A scan with more pixels than this is drawn at half its resolution: Poppler holds it twice over.
    private static let mostDrawnPixels = 100_000_000
    /// A second, finer drawing is made only if it stays within A4 at 600 dpi and a little.
    private static let mostFinerPixels = 40_000_000

    let size: PictureSize
    private let file: File
    private let page: PDFPage
    private let dpi: Double
    /// Whether the drawing has the very pixels of the page's scan, so that a finer one would show no more.
    private let isExact: Bool

    /// Poppler's bitmap, its copy of an image, and the file in memory through which the page comes.
    var workingBytes: Int { 3 * size.pixels }

    /// Whether the page is made of drawings and small pictures, with no scan or photo.
    var isDrawn: Bool { page.largestImage.map(page.coverage) ?? 0 < Self.leastScanCoverage }

    var finer: (any Picture)? {
        guard !isExact, 4 * size.pixels <= Self.mostFinerPixels else { return nil }
        return try? PDFPicture(file, page: page, dpi: 2 * dpi, isExact: true)
    }

    /// A scan is drawn at its own resolution.
    init(_ file: File, page: PDFPage) throws {
        let name = String.pageOfFile(number: page.number, file: file.name)
        guard page.width > 0, page.height > 0 else {
            throw ColdpressError.damaged(
                file.name, format: "PDF", reason: .pageHasNoSize(number: page.number))
        }
        guard max(page.width, page.height) * 25.4 <= Double(ScanLimits.pageMillimetres) else {
            throw ColdpressError(.overLimit, .pageTooLarge(name: name, limit: ScanLimits.pageMillimetres))
        }
        if let image = page.heaviestImage {
            _ = try PictureSize(
                width: image.width, height: image.height,
                name: .imageOnPage(number: page.number, file: file.name))
        }
        let (dpi, isExact) = Self.resolution(for: page)
        try self.init(file, page: page, dpi: dpi, isExact: isExact)
    }

    private init(_ file: File, page: PDFPage, dpi: Double, isExact: Bool) throws {
        func pixels(_ inches: Double) -> Int { Int(min(1e9, inches * dpi).rounded(.up)) }
        size = try PictureSize(
            width: pixels(page.width), height: pixels(page.height),
            name: .pageAtResolution(pixels: pixels(1), number: page.number, file: file.name))
        (self.file, self.page, self.dpi, self.isExact) = (file, page, dpi, isExact)
    }

    private static func resolution(for page: PDFPage) -> (dpi: Double, isExact: Bool) {
        let inches = max(page.width, page.height)
        let scale = paperInches.contains(inches) ? 1 : a4Inches / inches
        func within(_ range: ClosedRange<Double>, _ dpi: Double) -> (Double, Bool) {
            (min(max(dpi, scale * range.lowerBound), scale * range.upperBound), false)
        }
        if let modules = page.modulesPerInch {
            return within(codeDPI, max(pixelsPerModule * modules, page.finestDPI))
        }
        guard let image = page.largestImage, page.coverage(of: image) >= leastScanCoverage else {
            return within(drawingDPI, page.finestDPI)
        }
        if page.width * page.height * image.dpi * image.dpi > Double(mostDrawnPixels) {
            return (image.dpi / 2, true)
        }
        // Poppler stretches an image over every pixel that it touches, which blurs it. An image that fills
        // the page therefore keeps its own pixels only when drawn a fraction of a pixel too small.
        let long = (Double(max(image.width, image.height)) - 0.25) / max(page.width, page.height)
        let short = (Double(min(image.width, image.height)) - 0.25) / min(page.width, page.height)
        let fillsPage = abs(long - image.dpi) <= 1 && abs(short - image.dpi) <= 1
        return fillsPage ? (min(long, short), true) : (image.dpi, false)
    }

    /// A scan that was added to one of our files is a picture all the same.
    func isOwnFile(_: GrayImage, codes _: [FoundCode]) -> Bool {
        page.isInOurFile && isDrawn
    }

    func decode() throws -> Pixels {
        let (number, side) = (String(page.number), String(max(size.width, size.height) + 1))
        let arguments = [
            "-gray", "-cropbox", "-r", String(dpi), "-f", number, "-l", number, "-W", side, "-H", side,
        ]
        // Codes that are images gain nothing from smoothing, which takes half of Poppler's time.
        let smoothing = page.modulesPerInch == nil ? [] : ["-aaVector", "no"]
        return try PNMPicture(PDFPage.output(of: "pdftoppm", arguments + smoothing, file)).decode()
    }
}
