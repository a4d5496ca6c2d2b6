// What a guest imports from its host beside WASI, and what it exports. The package comment of guest is the contract.
#ifndef TRYOUT_H
#define TRYOUT_H

#include <stddef.h>

#define TRYOUT_IMPORT(name) __attribute__((import_module("tryout"), import_name(#name)))
#define TRYOUT_EXPORT(name) __attribute__((export_name(#name)))

// Output that the guest has not written yet.
typedef struct {
    char *data;
    size_t length;
} tryout_pending;

TRYOUT_IMPORT(lacks) void tryout_lacks(const char *text, size_t length);
TRYOUT_IMPORT(stack_overflow) _Noreturn void tryout_stack_overflow(void);
TRYOUT_IMPORT(output_buffer) void tryout_output_buffer(int fd, const tryout_pending *header);

#endif
