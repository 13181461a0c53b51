#include "CPNGWriter.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

// libpng's own handlers print.
static void fail_silently(png_structp png, png_const_charp message) { png_longjmp(png, 1); }
static void ignore_warning(png_structp png, png_const_charp message) {}

static int write_png(FILE *file, const uint8_t *pixels, uint32_t width, uint32_t height,
                     uint32_t pixels_per_metre) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail_silently, ignore_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info) {
        png_destroy_write_struct(&png, NULL);
        return 0;
    }
    if (setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return 0;
    }
    png_init_io(png, file);
    png_set_IHDR(png, info, width, height, 1, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_pHYs(png, info, pixels_per_metre, pixels_per_metre, PNG_RESOLUTION_METER);
    // Most rows repeat the one above, and this filter turns those into zeros.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_write_info(png, info);
    png_set_packing(png);
    for (size_t row = 0; row < height; row++) png_write_row(png, pixels + row * width);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return 1;
}

uint8_t *bilevel_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t pixels_per_metre,
                            size_t *length) {
    char *bytes = NULL;
    FILE *file = open_memstream(&bytes, length);
    if (!file) return NULL;
    int written = write_png(file, pixels, width, height, pixels_per_metre);
    if (fclose(file) == 0 && written) return (uint8_t *)bytes;
    free(bytes);
    return NULL;
}
