#include <stddef.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

/// The length of one of the call's inputs, or -1 if it has no such input.
FROM_HOST("inputSize") long host_input_size(long number);
FROM_HOST("copyInput") void host_copy_input(long number, void *buffer);
/// Adds a part to the call's answer. The host copies it at once.
FROM_HOST("output") void host_output(const void *bytes, size_t count);
FROM_HOST("random") void host_random(void *buffer, size_t count);
