// What Swift and the C libraries expect of an operating system. With these, the module imports nothing but its host.

#include <errno.h>
#include <sodium.h>
#include <stdint.h>
#include <time.h>

#include "CHost.h"

// Swift seeds its hash tables from this.
void arc4random_buf(void *buffer, size_t count) { host_random(buffer, count); }

static const char *generator_name(void) { return "host"; }

static uint32_t random_word(void) {
    uint32_t word;
    host_random(&word, sizeof word);
    return word;
}

struct randombytes_implementation randombytes_sysrandom_implementation = {
    .implementation_name = generator_name, .random = random_word, .buf = host_random};

// Swift emits stack protectors, which Debian 12's wasi-libc lacks.
uintptr_t __stack_chk_guard = 0x2f0a6b00;
_Noreturn void __stack_chk_fail(void) { __builtin_trap(); }

// The library's own would print.
_Noreturn void __assert_fail(const char *test, const char *file, int line, const char *function) { __builtin_trap(); }

// libjpeg and libarchive can print and exit, in code that is never reached or that ends the instance anyway.
#define NO_SYSTEM_CALL(name, ...) \
    int32_t __imported_wasi_snapshot_preview1_##name(__VA_ARGS__) { __builtin_trap(); }
NO_SYSTEM_CALL(fd_close, int32_t file)
NO_SYSTEM_CALL(fd_seek, int32_t file, int64_t offset, int32_t whence, int32_t result)
NO_SYSTEM_CALL(fd_write, int32_t file, int32_t parts, int32_t count, int32_t result)
_Noreturn void __imported_wasi_snapshot_preview1_proc_exit(int32_t status) { __builtin_trap(); }

// Debian 13's wasi-libc asks which folders its host has opened for it. There are none.
int32_t __imported_wasi_snapshot_preview1_fd_prestat_get(int32_t file, int32_t result) { return EBADF; }
NO_SYSTEM_CALL(fd_prestat_dir_name, int32_t file, int32_t name, int32_t size)

// libarchive asks for the time, and has no use for it.
time_t time(time_t *unused) { return 0; }
char *getenv(const char *name) { return NULL; }
