/// Inputs: grey pixels, and the picture's name. Answers with the codes that they show.
@_expose(wasm, "readPixels") @_cdecl("readPixels")
func readPixels(width: Int, height: Int) {
    Call.answer {
        let image = GrayImage(width: width, height: height, pixels: Call.bytes(0))
        let scan = PictureScan(Pixels(image: image), source: Call.text(1).printable, runner: .plain)
        return .object([
            "codes": scan.codes.map { JSON.object(["text": $0.text.json, "corners": $0.corners.json]) }.json
        ])
    }
}
