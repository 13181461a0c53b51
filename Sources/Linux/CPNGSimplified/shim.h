// libpng's simplified interface, which needs no setjmp, and those of its macros that Swift cannot import.

#include <png.h>

static const png_uint_32 png_format_gray = PNG_FORMAT_GRAY;
static const png_uint_32 png_format_rgb = PNG_FORMAT_RGB;
static const png_uint_32 png_flag_16bit_srgb = PNG_IMAGE_FLAG_16BIT_sRGB;
static const png_uint_32 png_flag_fast = PNG_IMAGE_FLAG_FAST;
