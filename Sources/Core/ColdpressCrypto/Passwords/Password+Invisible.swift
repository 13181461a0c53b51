extension Password {
    /// What someone who copies the password by eye would miss. Completes "The password ...".
    package var invisiblePart: String? {
        let space = UInt8(ascii: " ")
        return secret.withBytes { bytes in
            if bytes.first == space { return "begins with a space" }
            if bytes.last == space { return "ends with a space" }
            var (input, decoder) = (bytes.makeIterator(), UTF8())
            while case .scalarValue(let scalar) = decoder.decode(&input) {
                let properties = scalar.properties
                if properties.generalCategory == .control { return "holds a tab or a control character" }
                if properties.isWhitespace, scalar != " " {
                    return "holds a no-break space or another unusual one"
                }
                if properties.isDefaultIgnorableCodePoint { return "holds an invisible character" }
            }
            return nil
        }
    }
}
