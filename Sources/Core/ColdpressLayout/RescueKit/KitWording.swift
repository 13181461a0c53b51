/// The words of the rescue kit. All but the format are for someone who has never programmed.
enum KitWording {
    static let introduction = Section(
        "What this takes",
        """
        These four steps need only a phone, a Windows or Mac computer, and the password or key sheets. Allow an \
        afternoon. A friend can help without being told the password. Pages that bear the same *set ID* belong \
        together and hold one document. If you have the memory stick, copy `rescue.py` from it and skip step 2.
        """)

    static func steps(partCount: Int) -> [Section] {
        [
            Section(
                "1. Get the computer ready",
                """
                Install *Python*, version 3.7 or later. It is free, from python.org. Then make a new folder named \
                `rescue`, and open a window for typing commands in it. *Windows:* open the folder, click its address \
                bar, type `cmd` and press Enter. *Mac:* open Terminal, type `cd` and a space, drag the folder \
                into the window and press Return. On Windows, always type `py` where these pages say `python3`.
                """,
                """
                You will save three plain text files in that folder. *Windows:* use Notepad. *Mac:* use TextEdit, \
                and choose Format, Make Plain Text.
                """),
            Section(
                "2. Rebuild the rescue program",
                """
                With the phone's camera or any QR scanner app, scan the code marked *the joiner*, after these \
                instructions. Copy its text, send it to the computer (mail will do) and save it as `join.txt`. \
                A greeting or a signature round it does no harm.
                """,
                """
                Scan the \(partCount) codes marked *part*, and paste all their texts into one file, `parts.txt`. Order, \
                repeats, line breaks and other words between them do not matter. Then type exactly this and press Enter.
                """,
                #"`python3 -c "exec(open('join.txt','rb').read().split(b'++')[1])"`"#,
                """
                It checks every part, and answers "Made rescue.py" or names the parts to scan again. If it does neither, \
                make `join.txt` hold just the joiner's lines, as they are printed, and save it as UTF-8. If a part is \
                ruined, the whole program is also printed at the end of this kit.
                """),
            Section(
                "3. Scan the backup",
                """
                Scan the codes on the backup's pages, and paste their texts into one file, `codes.txt`. Each is \
                `CP1-` and a long row of digits. Order and repeats do not matter. For many codes, choose an app \
                that scans one after another and exports the list. Or put sharp pictures of the pages in a \
                folder, and type its name in place of `codes.txt` below: the program says how to install a free \
                QR reader for them.
                """,
                """
                If the page has numbered lines of letters and digits, you may type those into `codes.txt` instead. \
                If there are *key sheets*, type their words into the same file. Those words are the key: do not \
                send them by mail, and delete the file afterwards.
                """),
            Section(
                "4. Open it",
                "`python3 rescue.py codes.txt`",
                """
                Type the password when asked; it does not show as you type. The document appears in the folder, \
                and a folder of documents is unpacked there. \
                If codes are missing or a line is mistyped, the program says which: put that right and run it \
                again. For a few passwords it asks you to install a free package first, and says how. It never sends anything anywhere.
                """),
        ]
    }

    static let format = [
        Section(
            "Code",
            """
            A standard QR code holds `CP1-` and decimal digits. Each 17 digits are a number that gives 7 bytes of \
            a frame. All numbers are big-endian; sizes in brackets are bytes.
            """),
        Section(
            "Frame",
            """
            Flags (1; bit 0 says that pages were two-sided), set ID (8), index i (2), data codes k (2), all codes \
            n (2), stripes S (2), rows (1), columns (1), shard length (2), the shard, and zlib's CRC-32 of all \
            before it (4). Frames belong together when their headers differ only in the index.
            """),
        Section(
            "Parity",
            """
            Shards 0 to k - 1 are the payload in order, and then filler. The rest are Reed-Solomon parity over \
            GF(256) with the polynomial 0x11D. Shard i has position i div S in stripe i mod S. Byte by byte, the \
            parity shard at position j is the sum, over its stripe's data positions t, of shard[t] / (j xor t). \
            A stripe with d data shards is solved from any d of its shards.
            """),
        Section(
            "Payload",
            """
            Control (1), the payload's whole length (4), parameters, nonce (12), ciphertext, tag (16). The set ID is \
            the first 8 bytes of the payload's SHA-256. The cipher is ChaCha20-Poly1305 (RFC 8439), with all \
            bytes before the ciphertext as associated data. A password is UTF-8 in normal form C. The control \
            byte is a letter that names the source of the 32-byte key:
            """,
            "*P*  PBKDF2-HMAC-SHA256. Parameters: rounds (4), salt (16).",
            "*A*  Argon2id, version 0x13, one lane. Parameters: passes (4), memory in KiB (4), salt (16).",
            """
            *S*  The master secret of SLIP-39 shares, with an empty passphrase. Parameters: the shares' identifier \
            (2), shares needed (1), shares made (1).
            """,
            """
            *K*  Several locks. Parameters: count (1), the locks, key check (32). A lock is a kind (1), a length (2) \
            and a value, and holds the set key. With H(key, text) as HMAC-SHA256, the key check is H(set key, \
            `coldpress key check`) and the cipher's key H(set key, `coldpress payload`). Kinds P, A and S: the \
            parameters above, a nonce (12), and the set key with its tag (48), encrypted under H(that source's key, \
            `coldpress lock`) with the kind, parameters and nonce as associated data. Kind R: an age v1 file. Skip others.
            """,
            "*N*  No encryption: no parameters, nonce or tag. The plaintext follows the length."),
        Section(
            "Plaintext",
            """
            Flags (1), stored length (4), original length (4), the stored body, and padding. Flags 0: stored as it \
            is. 1: raw DEFLATE (RFC 1951). 2: raw LZMA2, with a dictionary of at most 16 MiB.
            """),
        Section(
            "Body",
            """
            Fields, then a lone zero byte, then the document's content. A field is a tag (1), a length (2) and a \
            value. Tag 0x01: title. 0x82: kind (0 text, 1 file, 2 folder as a pax tar archive). 0x03: path. 0x04: Unix \
            mode. 0x05 and 0x06: when modified and when backed up, as signed seconds since 1970 (8) and nanoseconds \
            (4). Skip an unknown tag below 0x80; refuse any other.
            """),
        Section(
            "Typed copy",
            """
            Characters are digits in base 32: `0123456789ABCDEFGHJKMNPQRSTVWXYZ`. Line 000 has the set ID in \
            hexadecimal and the count of lines in decimal. Every other line has its number, up to 48 digits that \
            are the next 30 bytes of the payload, and 4 check digits; zeros fill the last to a multiple of 5 bytes. \
            Read as one number in base 32, each line is divisible by 1,048,573, with the set ID's 16 characters \
            put in front of all lines but 000.
            """),
        Section(
            "The parts in this kit",
            """
            Each holds its number, a CRC-32 in decimal, and in brackets the text that the CRC covers. Joined in \
            order, those texts are rescue.py, compressed as raw DEFLATE and written as digits in the way of a code.
            """),
    ]
}
