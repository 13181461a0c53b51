#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <string.h>

/// A locale that has only the named locale's character set, or NULL. `LC_CTYPE_MASK` does not import.
static inline locale_t character_locale(const char *name) {
    return newlocale(LC_CTYPE_MASK, name, (locale_t)0);
}

/// In wasi-libc, these macros do not import either.
static const int unconverted_name = EILSEQ, seek_from_here = SEEK_CUR, seek_from_end = SEEK_END;
