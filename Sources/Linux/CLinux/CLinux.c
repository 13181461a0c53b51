#define _GNU_SOURCE

#include "CLinux.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

int linux_memory_file(void) { return memfd_create("coldpress", MFD_CLOEXEC); }

int linux_private_pipe(int *ends) { return pipe2(ends, O_CLOEXEC); }

void linux_spare_address_space(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
}

int linux_refresh_status(const char *path) {
    struct statx status;
    return statx(AT_FDCWD, path, AT_STATX_FORCE_SYNC, STATX_BASIC_STATS, &status);
}

int linux_open_place(const char *folder) { return open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC); }

int linux_rename_exclusive(const char *from, const char *to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
    if (errno != EINVAL && errno != ENOSYS) return -1;

    // NFS and some FUSE file systems lack the flag. A hard link is as exclusive.
    if (link(from, to) == 0) return unlink(from);
    if (errno == EEXIST) return -1;

    // A folder cannot be linked, so look before renaming.
    struct stat status;
    if (lstat(to, &status) == 0) {
        errno = EEXIST;
        return -1;
    }
    return rename(from, to);
}

const char *linux_next_name(DIR *folder) {
    errno = 0;
    const struct dirent *entry = readdir(folder);
    return entry ? entry->d_name : NULL;
}

int linux_is_in_memory(const char *path) {
    struct statfs system;
    if (statfs(path, &system) != 0) return -1;
    return system.f_type == TMPFS_MAGIC || system.f_type == RAMFS_MAGIC;
}

int linux_forbid_inspection(void) {
    const struct rlimit none = {0, 0};
    return setrlimit(RLIMIT_CORE, &none) == 0 ? prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) : -1;
}

int linux_limit_processor_time(pid_t process, int seconds) {
    const struct rlimit limit = {(rlim_t)seconds, (rlim_t)seconds + 1};
    return prlimit(process, RLIMIT_CPU, &limit, NULL);
}
