/// A decoded picture. What was transparent, or is missing from the file, is white.
package struct Pixels {

    package let image: GrayImage
    /// What was wrong with the file, if only a part of it could be decoded.
    let flaw: String?

    package init(image: GrayImage, flaw: String? = nil) {
        (self.image, self.flaw) = (image, flaw)
    }
}
