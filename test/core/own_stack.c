#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "test/core/own_stack.h"

#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "test/support/check.h"

enum {
    PAINT = 0xa5,
};

stack_image own_stack;
static ucontext_t caller;

size_t run_on_own_stack(void (*job)(void))
{
    /* Taken once, so that every run starts from the same registers. */
    static ucontext_t start;
    if (start.uc_link == NULL) {
        CHECK(getcontext(&start) == 0);
        start.uc_link = &caller;
        start.uc_stack.ss_sp = own_stack.bytes;
        start.uc_stack.ss_size = sizeof own_stack.bytes;
    }
    memset(own_stack.bytes, PAINT, sizeof own_stack.bytes);
    makecontext(&start, job, 0);
    CHECK(swapcontext(&caller, &start) == 0);

    size_t untouched = 0;
    while (own_stack.bytes[untouched] == PAINT)
        untouched++;
    return sizeof own_stack.bytes - untouched;
}

void leave_own_stack(void)
{
    setcontext(&caller);
    abort();
}
