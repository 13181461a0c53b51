#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

/// What the request has at a path such as "wishes/title": a number, 0 or 1, or the length of a text, of bytes or of a
/// list. NaN if it has nothing there.
FROM_HOST("input") double host_input(const void *path, size_t count);
/// Copies the text or the bytes that were last asked about.
FROM_HOST("copyInput") void host_copy_input(void *buffer);
/// Adds a part to the call's answer, and returns its number. The host copies it at once.
FROM_HOST("output") long host_output(const void *bytes, size_t count);
FROM_HOST("random") void host_random(void *buffer, size_t count);
/// Milliseconds since some fixed moment.
FROM_HOST("clock") double host_clock(void);
/// Copies a part of the ZIP or the PDF that the host holds open.
FROM_HOST("readFile") void host_read_file(double offset, void *buffer, size_t count);
/// Sets a text, given in JSON, and writes the width of its longest line and the number of its lines.
FROM_HOST("measure") void host_measure(const void *json, size_t count, double *result);

/// HMAC with SHA-1, SHA-256 or SHA-512: whichever has digests of that length.
void hmac_of(const void *key, size_t key_count, const void *message, size_t message_count, uint8_t *digest,
             size_t digest_count);

/// A JPEG file that is being decoded. A fault that libjpeg cannot get past traps, since wasm has no `longjmp`.
typedef struct {
    int width, height;
    /// Whether it has four inks, which libjpeg does not turn into grey.
    bool is_cmyk, is_cut_short, is_corrupt;
} jpeg_facts;

/// One file at a time. Its bytes must stay until `jpeg_end`.
jpeg_facts *jpeg_begin(const uint8_t *bytes, size_t count);
void jpeg_read_grey(uint8_t *pixels);
void jpeg_end(void);
