// The Linux calls that Swift cannot import. Each returns -1 and sets errno on failure.

#pragma once

#include <dirent.h>
#include <sys/types.h>

/// Opens a nameless file in memory.
int linux_memory_file(void);

/// As `pipe`, but no program that another thread starts meanwhile inherits an end.
int linux_private_pipe(int *ends);

/// Under a cap on address space, keeps malloc from reserving 64 MiB of it for each thread.
void linux_spare_address_space(void);

/// Examines a file, bypassing what the kernel has cached of it.
int linux_refresh_status(const char *path);

/// Opens a folder only to reach what is in it, which takes no permission to read it.
int linux_open_place(const char *folder);

/// Renames, but fails with EEXIST when anything is at `to`.
int linux_rename_exclusive(const char *from, const char *to);

/// The next name in a folder. At the end, NULL with errno 0.
const char *linux_next_name(DIR *folder);

/// 1 if the file system that holds `path` lives in memory, 0 if not.
int linux_is_in_memory(const char *path);

/// Forbids core dumps of this process, and tracing by other processes of its user.
int linux_forbid_inspection(void);

/// Has a child ended by SIGXCPU once it has computed for that long.
int linux_limit_processor_time(pid_t process, int seconds);
