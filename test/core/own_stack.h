/* A stack that a test can read after a function has run on it. */
#ifndef TEST_CORE_OWN_STACK_H
#define TEST_CORE_OWN_STACK_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    _Alignas(64) uint8_t bytes[256 * 1024];
} stack_image;

extern stack_image own_stack;

/* Clears the stack and runs the job on it. Returns how many bytes it used, which are the last. */
size_t run_on_own_stack(void (*job)(void));

/* Ends the job at once, as if it had returned. */
_Noreturn void leave_own_stack(void);

#endif
