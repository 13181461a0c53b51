import Foundation

/// A script as texts for QR codes, and the few lines of Python that put it together again.
///
/// Python lives by its white space, which phones and mail trim, wrap and quote. So the parts are base64, which
/// needs none, and compressed, which leaves half as many to scan. Each has its own number and checksum.
struct ScriptParts {
    let texts: [String]

    /// With its label, a part fits a version 22 code at level M, which a phone's own camera reads.
    private static let mostCharacters = 744

    init(_ script: [UInt8]) throws(ColdpressError) {
        var packed: [UInt8] = []
        guard Deflate.compress([script], quickly: false, output: { packed += $0 }) else {
            throw ColdpressError(.system, "Could not compress the rescue script.", hint: "Free some memory.")
        }
        let whole = Data(packed).base64EncodedString()
        let count = whole.count.dividedRoundingUp(by: Self.mostCharacters)
        let pieces = whole.chunks(of: whole.count.dividedRoundingUp(by: count))
        texts = pieces.enumerated().map { position, piece in
            "Part \(position + 1) of \(pieces.count) check \(crc32(ArraySlice(piece.utf8))) (\(piece))"
        }
    }

    /// Reads parts.txt, in UTF-8 or UTF-16, and writes rescue.py or names the parts that are missing or wrong.
    ///
    /// No line is indented or long enough for mail to wrap, and the semicolons let the line breaks get lost.
    var joiner: String {
        #"""
        import base64,re,sys,zlib;
        t=open("parts.txt","rb").read();
        t=re.sub(rb"[^\w+/=()]",b"",t);
        f=re.findall(rb"Part(\d+)of\d+check(\d+)\(([^()]*)\)",t);
        p={int(n):d for n,c,d in f if zlib.crc32(d)==int(c)};
        k=range(1,\#(texts.count + 1));
        m=[n for n in k if n not in p];
        m and sys.exit("Scan these parts again: %s"%m);
        s=base64.b64decode(b"".join(p[n] for n in k));
        open("rescue.py","wb").write(zlib.decompress(s,-15));
        print("Made rescue.py")
        """#
    }
}
