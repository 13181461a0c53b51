#include <nettle/aes.h>
#include <nettle/nist-keywrap.h>
#include <nettle/pbkdf2.h>
#include <nettle/sha2.h>
// nettle's configure step writes this header, and the build for WebAssembly, of nettle 3, has no such step.
#if __has_include(<nettle/version.h>)
#include <nettle/version.h>
#endif

/// Writes all `SHA256_DIGEST_SIZE` bytes. nettle 3 asks for that length, and nettle 4 does not.
static inline void sha256_whole_digest(struct sha256_ctx *context, uint8_t *digest) {
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(context, digest);
#else
    sha256_digest(context, SHA256_DIGEST_SIZE, digest);
#endif
}
