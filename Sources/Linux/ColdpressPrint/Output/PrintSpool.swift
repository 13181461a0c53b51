import Glibc

/// Deletes a job and its files from CUPS's spool.
///
/// No program of CUPS does that for one job that has been printed: `cancel -x` is refused then. So this asks through
/// the library that those programs bring with them.
enum PrintSpool {
    private typealias Message = OpaquePointer?
    private typealias Text = UnsafePointer<CChar>?

    // These numbers are IPP's own, from RFC 8010 and RFC 8011.
    private static let cancelJob: Int32 = 0x0008
    private static let operationGroup: Int32 = 0x01
    private static let nameValue: Int32 = 0x42
    private static let addressValue: Int32 = 0x45
    private static let successes: ClosedRange<Int32> = 0...0xFF
    private static let notFound: Int32 = 0x0406

    /// Whether the job, such as `office-17`, is gone now.
    static func purge(_ job: String) -> Bool {
        guard let library = dlopen("libcups.so.2", RTLD_NOW), let number = job.split(separator: "-").last
        else {
            return false
        }
        func function<Function>(_ name: String, as type: Function.Type) -> Function {
            unsafeBitCast(dlsym(library, name), to: type)
        }
        let newRequest = function("ippNewRequest", as: (@convention(c) (Int32) -> Message).self)
        let addText = function(
            "ippAddString", as: (@convention(c) (Message, Int32, Int32, Text, Text, Text) -> Message).self)
        let addFlag = function(
            "ippAddBoolean", as: (@convention(c) (Message, Int32, Text, CChar) -> Message).self)
        let send = function("cupsDoRequest", as: (@convention(c) (Message, Message, Text) -> Message).self)
        let delete = function("ippDelete", as: (@convention(c) (Message) -> Void).self)
        let user = function("cupsUser", as: (@convention(c) () -> Text).self)
        let lastStatus = function("cupsLastError", as: (@convention(c) () -> Int32).self)

        let request = newRequest(cancelJob)
        _ = addText(request, operationGroup, addressValue, "job-uri", nil, "ipp://localhost/jobs/\(number)")
        _ = addText(request, operationGroup, nameValue, "requesting-user-name", nil, user())
        _ = addFlag(request, operationGroup, "purge-job", 1)
        delete(send(nil, request, "/jobs/"))
        // A spooler that keeps no history has deleted the job already.
        return successes.contains(lastStatus()) || lastStatus() == notFound
    }
}
