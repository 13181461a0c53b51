/// A script as texts for QR codes, and the few lines of Python that put it together again.
///
/// Python lives by its white space, which phones and mail trim, wrap and quote. So the parts are digits, which need
/// none and which a code holds most tightly, and they are compressed. Each has its own number and checksum.
struct ScriptParts {
    let texts: [String]

    /// With its label, a part fits a version 22 code at level M, which a phone's own camera reads.
    private static let mostGroups = 104

    init(_ script: [UInt8]) throws(ColdpressError) {
        var packed: [UInt8] = []
        guard Deflate.compress([script], quickly: false, output: { packed += $0 }) else {
            throw ColdpressError(.system, .scriptUncompressed)
        }
        let groups = packed.count.dividedRoundingUp(by: Digits.groupBytes)
        packed += [UInt8](repeating: 0, count: groups * Digits.groupBytes - packed.count)
        let groupsInPart = groups.dividedRoundingUp(by: groups.dividedRoundingUp(by: Self.mostGroups))
        let pieces = Digits.encode(packed).chunks(of: groupsInPart * Digits.groupDigits)
        texts = pieces.enumerated().map { position, piece in
            let digits = String(decoding: piece, as: UTF8.self)
            return "Part \(position + 1) of \(pieces.count) check \(crc32(piece)) (\(digits))"
        }
    }

    /// Reads parts.txt, in UTF-8 or UTF-16, and writes rescue.py or names the parts that are missing or wrong.
    ///
    /// No line is indented or long enough for mail to wrap, and the semicolons let the line breaks get lost. `++0` does
    /// nothing: the kit's command runs just what stands between the two, so that a greeting or a signature does no harm.
    var joiner: String {
        #"""
        ++0;
        import os,re,sys,zlib;
        os.path.isfile("parts.txt") or sys.exit(
        "No parts.txt. Save it as plain text.");
        t=open("parts.txt","rb").read();
        t=re.sub(rb"[^\w()]",b"",t);
        f=re.findall(rb"Part(\d+)of\d+check(\d+)\((\d+)\)",t);
        p={int(n):d for n,c,d in f if zlib.crc32(d)==int(c)};
        k=range(1,\#(texts.count + 1));
        m=[n for n in k if n not in p];
        x=t.startswith((b"rtf",b"PK"));
        m and x and sys.exit("Save parts.txt as plain text");
        m and sys.exit("Scan these parts again: %s"%m);
        g=re.findall(b".{17}",b"".join(p[n] for n in k));
        s=b"".join(int(n).to_bytes(7,"big") for n in g);
        open("rescue.py","wb").write(zlib.decompress(s,-15));
        print("Made rescue.py");
        ++0
        """#
    }
}
