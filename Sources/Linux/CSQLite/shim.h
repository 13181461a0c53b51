#include <sqlite3.h>
#include <stddef.h>

// These two copy their argument. SQLITE_TRANSIENT does not import into Swift.

static inline int sqlite_bind_blob_copy(sqlite3_stmt *statement, int index, const void *bytes, size_t count) {
    return sqlite3_bind_blob64(statement, index, bytes, count, SQLITE_TRANSIENT);
}

static inline int sqlite_bind_text_copy(sqlite3_stmt *statement, int index, const char *text) {
    return sqlite3_bind_text(statement, index, text, -1, SQLITE_TRANSIENT);
}
