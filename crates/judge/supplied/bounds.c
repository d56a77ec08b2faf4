/* Reports an index out of bounds where the sanitizers' libraries are missing, in their words. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct type {
    unsigned short kind, info;
    char name[1];
};

struct access {
    const char *file;
    unsigned line, column;
    const struct type *array, *index;
};

#ifdef __cplusplus
extern "C"
#endif
void __ubsan_handle_out_of_bounds(const struct access *access, uintptr_t index) {
    fprintf(stderr, "\n%s:%u:%u: runtime error: index %d out of bounds for type %s\n", access->file,
            access->line, access->column, (int)index, access->array->name);
    exit(1);
}
