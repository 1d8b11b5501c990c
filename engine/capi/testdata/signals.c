/* A host that handles signals as .NET does on Linux. Usage: signals LIBRARY SCENARIO */
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "plotloom.h"

#define CALL(name) ((__typeof__(&name))dlsym(library, #name))

static void *library;
static atomic_int suspensions, on_alternate_stack, on_goroutine_stack, finished;
static char *own_stack;
static size_t own_stack_size;
static jmp_buf catch_fault;

static void use_an_alternate_stack(void) {
    static char memory[64 * 1024];
    stack_t stack = {.ss_sp = memory, .ss_size = sizeof memory};
    sigaltstack(&stack, NULL);
}

static void note_own_stack(void) {
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, (void **)&own_stack, &own_stack_size);
}

static int is_on_alternate_stack(void) {
    stack_t stack;
    sigaltstack(NULL, &stack);
    return (stack.ss_flags & SS_ONSTACK) != 0;
}

static void on_suspend(int number, siginfo_t *info, void *context) {
    (void)context;
    char *frame = __builtin_frame_address(0);
    assert(number == SIGRTMIN && info->si_signo == SIGRTMIN && info->si_pid == getpid());
    on_alternate_stack += is_on_alternate_stack();
    on_goroutine_stack += !is_on_alternate_stack() && (frame < own_stack || frame > own_stack + own_stack_size);
    suspensions++;
}

/* Like a thrown exception, it never returns, and so the kernel never restores the signal mask. */
static void on_fault(int number, siginfo_t *info, void *context) {
    (void)info, (void)context;
    assert(is_on_alternate_stack() == (number == SIGSEGV));
    _longjmp(catch_fault, 1);
}

static void handle(int number, void (*handler)(int, siginfo_t *, void *), int flags) {
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART | flags};
    sigaction(number, &action, NULL);
}

static void suspend_in_host(void) {
    raise(SIGRTMIN);
    assert(suspensions == 1 && on_alternate_stack == 0);
}

static void *keep_suspending(void *thread) {
    for (int sent = 1; sent <= 300; sent++) {
        pthread_kill(*(pthread_t *)thread, SIGRTMIN);
        while (suspensions < sent) sched_yield();
        usleep(100);
    }
    finished = 1;
    return NULL;
}

static void suspend_in_library(void) {
    plotloom_project project = CALL(plotloom_open)("../../assets/sample", NULL);
    pthread_t self = pthread_self(), collector;
    pthread_create(&collector, NULL, keep_suspending, &self);
    while (!finished) {
        plotloom_session session = CALL(plotloom_new_session)(project, 1, NULL);
        char *save = CALL(plotloom_save)(session, NULL);
        assert(save != NULL);
        CALL(plotloom_free)(save);
        CALL(plotloom_close)(session);
    }
    pthread_join(collector, NULL);
    assert(on_alternate_stack == 0 && on_goroutine_stack == 0);
}

static void fault_twice(int number) {
    for (volatile int i = 0; i < 2; i++) {
        if (_setjmp(catch_fault) == 0) {
            if (number == SIGSEGV) *(volatile int *)sizeof(int) = 0;
            raise(number);
            assert(!"the handler ran");
        }
    }
}

static void faults(void) {
    fault_twice(SIGSEGV);
    fault_twice(SIGFPE);
    /* A fault inside the library is still Go's to handle, and comes back as an error. */
    char *error = NULL;
    plotloom_project project = CALL(plotloom_open_memory)((const plotloom_file *)sizeof(plotloom_file), 1, &error);
    assert(project == 0 && strstr(error, "internal error") != NULL);
}

static void expect_alternate_stack(void) {
    raise(SIGRTMIN);
    assert(on_alternate_stack == 1);
}

int main(int count, char **args) {
    assert(count == 3);
    const char *scenario = args[2];
    int other_host = strcmp(scenario, "other-host") == 0;
    note_own_stack();
    use_an_alternate_stack();
    handle(SIGRTMIN, on_suspend, other_host ? SA_ONSTACK : 0);
    handle(SIGSEGV, on_fault, SA_NODEFER | SA_ONSTACK);
    handle(SIGFPE, on_fault, SA_NODEFER);
    library = dlopen(args[1], RTLD_NOW);
    assert(library != NULL);

    if (other_host) expect_alternate_stack();
    else if (strcmp(scenario, "suspend-in-host") == 0) suspend_in_host();
    else if (strcmp(scenario, "suspend-in-library") == 0) suspend_in_library();
    else faults();
    return 0;
}
