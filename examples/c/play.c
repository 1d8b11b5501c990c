/* Plays a project in the terminal, through the C library.
 *
 *   make lib
 *   cc examples/c/play.c -o bin/play -Ibin/lib -Lbin/lib -lplotloom -Wl,-rpath,"$PWD/bin/lib"
 *   bin/play assets/sample [SEED [LOCALE]]
 *
 * Type an option's number, the value that the story asks for, or an event as JSON.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plotloom.h"

enum { LONGEST = 1024 };

/* Prints the string that follows a key, and returns its end, or NULL if the key is not there.
 * This keeps the example free of dependencies. A game would use its own JSON parser. */
static const char *print_after(const char *json, const char *key) {
    const char *at = strstr(json, key);
    if (!at) return NULL;
    for (at += strlen(key); *at != '"'; at++) {
        if (*at == '\\' && *++at == 'n') putchar('\n');
        else putchar(*at);
    }
    return at;
}

#define IS(output, type) (strstr(output, "{\"type\":\"" type "\"") == output)

static void show(const char *output) {
    if (IS(output, "line")) {
        if (print_after(output, "\"name\":\"")) printf(": ");
        print_after(output, "\"text\":\"");
        puts("");
    } else if (IS(output, "choices")) {
        /* Locked options have no index. */
        for (int number = 1; (output = strstr(output, "{\"index\":")); number++) {
            printf("  %d. ", number);
            output = print_after(output, "\"text\":\"");
            puts("");
        }
    } else if (IS(output, "action") || IS(output, "ask")) {
        printf(IS(output, "ask") ? "[asks " : "[");
        print_after(output, "\"name\":\"");
        puts("]");
    } else if (IS(output, "end")) {
        puts("[end]");
    } else {
        puts(output);
    }
}

static int fail(char *error) {
    fprintf(stderr, "%s\n", error);
    plotloom_free(error);
    return 1;
}

/* Makes an event of what was typed. */
static void make_event(char *event, const char *typed, int asking) {
    char *end;
    long number = strtol(typed, &end, 10);
    if (*typed == '{') {
        strcpy(event, typed);
    } else if (!asking) {
        sprintf(event, "{\"type\":\"choice\",\"index\":%ld}", number - 1);
    } else if (end != typed && !*end) {
        sprintf(event, "{\"type\":\"external\",\"value\":{\"int\":%ld}}", number);
    } else {
        event += sprintf(event, "{\"type\":\"external\",\"value\":{\"string\":\"");
        for (; *typed; *event++ = *typed++) {
            if (*typed == '"' || *typed == '\\') *event++ = '\\';
        }
        strcpy(event, "\"}}");
    }
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: %s PROJECT [SEED [LOCALE]]\n", argv[0]);
        return 2;
    }
    char *error;
    plotloom_project project = plotloom_open(argv[1], &error);
    if (!project) return fail(error);
    plotloom_session session = plotloom_new_session(project, argc > 2 ? strtoull(argv[2], NULL, 10) : 0, &error);
    if (!session || !plotloom_set_locale(session, argc > 3 ? argv[3] : NULL, &error)) return fail(error);

    char typed[LONGEST], event[3 * LONGEST] = "{\"type\":\"start\"}";
    for (int asking = 0;; make_event(event, typed, asking)) {
        if (!plotloom_send(session, event, &error)) fail(error);
        for (char *output; (output = plotloom_next(session, NULL)); plotloom_free(output)) {
            show(output);
            asking = IS(output, "ask");
        }
        fflush(stdout);
        if (!fgets(typed, sizeof typed, stdin)) break;
        typed[strcspn(typed, "\r\n")] = 0;
    }
    plotloom_close(session);
    plotloom_close(project);
    return 0;
}
