// libjpeg's calls, which are made of macros and callbacks that Swift cannot use.

#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

#include "CHost.h"

// Each scan of a progressive file is a pass over the whole picture. Cameras write about ten.
static const int most_scans = 500;

static struct jpeg_decompress_struct decoder;
static jpeg_facts facts;

static void fail(j_common_ptr unused) { __builtin_trap(); }

static void warn(j_common_ptr info, int level) {
    int code = info->err->msg_code;
    facts.is_cut_short |= level < 0 && code == JWRN_JPEG_EOF;
    facts.is_corrupt |= level < 0 && (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC);
}

static void limit_scans(j_common_ptr info) {
    if (decoder.input_scan_number > most_scans) fail(info);
}

jpeg_facts *jpeg_begin(const uint8_t *bytes, size_t count) {
    static struct jpeg_error_mgr errors;
    static struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    facts = (jpeg_facts){0};
    decoder.err = jpeg_std_error(&errors);
    errors.error_exit = fail, errors.emit_message = warn;
    jpeg_create_decompress(&decoder);
    decoder.progress = &progress;
    jpeg_mem_src(&decoder, bytes, count);
    jpeg_read_header(&decoder, TRUE);
    facts.width = decoder.image_width, facts.height = decoder.image_height;
    facts.is_cmyk = decoder.num_components == 4;
    return &facts;
}

void jpeg_read_grey(uint8_t *pixels) {
    decoder.out_color_space = JCS_GRAYSCALE;
    jpeg_start_decompress(&decoder);
    while (decoder.output_scanline < decoder.output_height) {
        JSAMPROW row = pixels + (size_t)decoder.output_scanline * decoder.output_width;
        jpeg_read_scanlines(&decoder, &row, 1);
    }
}

void jpeg_end(void) { jpeg_destroy_decompress(&decoder); }
