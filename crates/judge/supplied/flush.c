/* When the address sanitizer halts a program, writes out what that has printed so far. */
#include <stdio.h>

#ifdef __cplusplus
extern "C"
#endif
void __asan_on_error(void) {
    fflush(NULL);
}
