#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

/// A locale that has only the named locale's character set, or NULL. `LC_CTYPE_MASK` does not import.
static inline locale_t character_locale(const char *name) {
    return newlocale(LC_CTYPE_MASK, name, (locale_t)0);
}
