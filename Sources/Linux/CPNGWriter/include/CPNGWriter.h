// libpng reports errors with longjmp, which must not cross Swift frames.

#include <stddef.h>
#include <stdint.h>

/// Encodes one byte a pixel (0 is black, anything else white) as a 1-bit PNG that states its resolution.
///
/// Returns the file's bytes, which the caller frees, or NULL if memory ran out.
uint8_t *bilevel_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t pixels_per_metre,
                            size_t *length);
