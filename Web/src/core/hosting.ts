/** Where this copy of the app is hosted. A file on this computer has no address that anyone else could use. */
export const HOSTED_AT = location.protocol.startsWith("http") ? location.origin + location.pathname : "";
