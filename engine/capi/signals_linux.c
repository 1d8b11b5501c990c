//go:build amd64 || arm64

/* Keeps a .NET host alive. As the library loads, Go changes three signal handlers that .NET depends on.
 *
 * SIGRTMIN suspends threads for a collection. Go adds SA_ONSTACK, which moves the handler to an alternate stack that
 * is too small for it (dotnet/runtime#127320). The flag is taken off again. That alone would let the handler overrun
 * a goroutine's stack (golang/go#78883), so a thread blocks the signal while it is in a call of the library.
 *
 * SIGSEGV and SIGFPE raise NullReferenceException and DivideByZeroException. Go takes them over, and passes them on
 * with all signals blocked. .NET's handlers never return, so the signals stay blocked and the next fault is fatal.
 * A fault outside the library therefore goes straight to the host.
 *
 * Nothing changes unless the host has a handler for SIGRTMIN like .NET's.
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

#include "plotloom.h"

/* The linker defines these at the start of the library and at the end of its code. */
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char __etext[] __attribute__((visibility("hidden")));

static struct sigaction host_suspend, host_segv, host_fpe, go_segv;
static bool host_is_like_dotnet;

static bool has_handler(const struct sigaction *action) {
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN && (action->sa_flags & SA_SIGINFO);
}

static bool interrupted_this_library(const ucontext_t *context) {
#if defined(__x86_64__)
    uintptr_t address = context->uc_mcontext.gregs[REG_RIP];
#else
    uintptr_t address = context->uc_mcontext.pc;
#endif
    return address >= (uintptr_t)__ehdr_start && address < (uintptr_t)__etext;
}

static void on_segv(int number, siginfo_t *info, void *context) {
    if (interrupted_this_library(context)) {
        pthread_sigmask(SIG_BLOCK, &go_segv.sa_mask, NULL);
        go_segv.sa_sigaction(number, info, context);
    } else {
        host_segv.sa_sigaction(number, info, context);
    }
}

/* The priority makes this run before Go starts, while the handlers are still the host's. */
__attribute__((constructor(101))) static void note_host_handlers(void) {
    sigaction(SIGRTMIN, NULL, &host_suspend);
    sigaction(SIGSEGV, NULL, &host_segv);
    sigaction(SIGFPE, NULL, &host_fpe);
    host_is_like_dotnet = has_handler(&host_suspend) && !(host_suspend.sa_flags & SA_ONSTACK);
}

/* Go's constructor is linked first, so this runs right after it. A Go init function would run later, on a thread. */
__attribute__((constructor)) static void restore_host_handlers(void) {
    if (!host_is_like_dotnet) {
        return;
    }
    sigaction(SIGRTMIN, &host_suspend, NULL);
    if (has_handler(&host_fpe)) {
        sigaction(SIGFPE, &host_fpe, NULL); /* Go checks its divisors, and never raises this */
    }
    if (has_handler(&host_segv)) {
        struct sigaction shared = host_segv;
        shared.sa_sigaction = on_segv;
        shared.sa_flags |= SA_ONSTACK;
        sigaction(SIGSEGV, NULL, &go_segv);
        sigaction(SIGSEGV, &shared, NULL);
    }
}

void __real_crosscall2(void (*function)(void *), void *arguments, int size, size_t context);

/* Blocking SIGRTMIN holds up no collection: .NET does not wait for a thread that is in native code. */
__attribute__((visibility("hidden")))
void __wrap_crosscall2(void (*function)(void *), void *arguments, int size, size_t context) {
    static __thread bool has_called;
    if (!host_is_like_dotnet) {
        __real_crosscall2(function, arguments, size, context);
        return;
    }
    if (!has_called) {
        /* Go unblocks the signal in a thread's first call, so let that be one that does nothing. */
        has_called = true;
        plotloom_close(0);
    }
    sigset_t suspend, before;
    sigemptyset(&suspend);
    sigaddset(&suspend, SIGRTMIN);
    pthread_sigmask(SIG_BLOCK, &suspend, &before);
    __real_crosscall2(function, arguments, size, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
