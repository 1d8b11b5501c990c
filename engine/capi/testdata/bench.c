/* Usage: bench PROJECT. Prints the name of each call, and the nanoseconds that it takes. */
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <time.h>

#include "plotloom.h"

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e9 + t.tv_nsec;
}

enum { ROUNDS = 5000 };

#define TIME(name, call)                                   \
    do {                                                   \
        double start = now();                              \
        for (int i = 0; i < ROUNDS; i++) {                 \
            char *result = call;                           \
            if (!result) return 1;                         \
            plotloom_free(result);                         \
        }                                                  \
        printf("%s %f\n", name, (now() - start) / ROUNDS); \
    } while (0)

int main(int argc, char **argv) {
    plotloom_project project = plotloom_open(argv[argc - 1], NULL);
    plotloom_session s = plotloom_new_session(project, 1, NULL);
    double sending = 0, reading = 0, outputs = 0;
    for (int i = 0; i < ROUNDS; i++) {
        plotloom_close(s);
        s = plotloom_new_session(project, 1, NULL);
        double start = now();
        if (!plotloom_send(s, "{\"type\":\"start\"}", NULL)) return 1;
        double sent = now();
        for (char *output; (output = plotloom_next(s, NULL)); outputs++) plotloom_free(output);
        sending += sent - start;
        reading += now() - sent;
    }
    printf("send %f\nnext %f\n", sending / ROUNDS, reading / outputs);
    char *journal = plotloom_save(s, NULL);
    TIME("variable", plotloom_variable(s, "coins", NULL));
    TIME("snapshot", plotloom_snapshot(s, NULL));
    TIME("tree", plotloom_tree(s, "crafts", NULL));
    TIME("save", plotloom_save(s, NULL));
    TIME("restore", plotloom_restore(s, journal, 0, NULL));
    return 0;
}
