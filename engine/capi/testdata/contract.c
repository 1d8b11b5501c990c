/* Holds the library to its header. It prints each promise that is broken, and then exits 1. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "plotloom.h"

static const char story[] =
    "characters: {elder: {name: The Elder}}\n"
    "variables: {gold: 50}\n"
    "sequences:\n"
    "  start:\n"
    "    - {elder: 'You have {gold} <coins>.', id: hello}\n"
    "    - {say: He waits., id: waits}\n"
    "    - choose: [{text: Pay., id: pay, then: [{set: gold -= 5}]}, {text: Go., id: go}]\n"
    "trees: {crafts: {nodes: {sails: {title: Sails, cost: {gold: 30}, data: {speed: 2}}}}}\n";
static const char patched[] = "variables: {gold: 1}\nsequences: {start: [{say: New.}]}\n";
static const char french[] =
    "id,translation\nhello,Tu as {gold} écus.\npay,Payer.\ncharacter:elder,L'Ancien\nnode:sails,Voiles\n";

static int failures;
static char *error;

#define CHECK(holds) ((holds) ? 0 : printf("line %d: %s\n", __LINE__, #holds) + failures++)

/* Frees the text. */
static int has(char *text, const char *part) {
    int found = text && strstr(text, part);
    if (!found) printf("got %s\n", text ? text : "NULL");
    plotloom_free(text);
    return found;
}

#define REFUSED(call, why) CHECK(!(call) && has(error, why))

static plotloom_project open_story(const char *text) {
    plotloom_file files[] = {
        {"locales/fr.csv", french, sizeof french - 1}, {"./story.yaml", text, strlen(text)},
        {"locales/xx.csv", "no header", 9}, {"cover.png", "\x89", 1}, {"empty.yaml", NULL, 0},
    };
    return plotloom_open_memory(files, 5, &error);
}

static void plays_saves_and_restores(plotloom_project project) {
    plotloom_session s = plotloom_new_session(project, 1, &error), later = plotloom_new_session(project, 2, NULL);
    CHECK(has(plotloom_locales(project, NULL), "[\"fr\",\"xx\"]"));
    CHECK(!plotloom_next(s, &error) && !error && !plotloom_current(s, &error) && !error);
    CHECK(plotloom_send(s, "{\"type\":\"start\"}", &error) && !error);
    CHECK(has(plotloom_next(s, NULL), "{\"type\":\"line\",\"who\":\"elder\",\"name\":\"The Elder\",\"text\":\"You have 50 <coins>.\",\"id\":\"hello\",\"tags\":[]}"));

    char *in_mid_turn = plotloom_save(s, NULL);
    CHECK(plotloom_set_locale(later, "fr", NULL));
    CHECK(has(plotloom_restore(later, in_mid_turn, 0, NULL), "{\"method\":\"checkpoint\",\"lost\":[],\"warnings\":[]}"));
    CHECK(has(plotloom_current(later, NULL), "\"name\":\"L'Ancien\",\"text\":\"Tu as 50 écus.\""));
    CHECK(has(plotloom_save(later, NULL), in_mid_turn));
    plotloom_free(in_mid_turn);
    CHECK(has(plotloom_next(later, NULL), "He waits."));
    CHECK(has(plotloom_next(later, NULL), "Payer."));
    CHECK(has(plotloom_tree(later, NULL, NULL), "\"title\":\"Voiles\",\"status\":\"available\""));
    CHECK(has(plotloom_tree(later, "crafts", NULL), "\"can_take\":true,\"cost\":{\"gold\":{\"int\":30}},\"data\":{\"speed\":2}"));
    CHECK(plotloom_set_locale(later, NULL, NULL) && has(plotloom_current(later, NULL), "Pay."));
    CHECK(plotloom_send(later, "{\"type\":\"choice\",\"index\":0}", NULL) && has(plotloom_next(later, NULL), "\"end\""));
    CHECK(has(plotloom_variable(later, "gold", NULL), "{\"int\":45}"));
    CHECK(has(plotloom_variable(later, "sails", NULL), "{\"bool\":false}"));
    CHECK(has(plotloom_snapshot(later, NULL), "\"status\":\"ended\",\"turn\":1"));

    char *ended = plotloom_save(later, NULL);
    plotloom_project patch = open_story(patched);
    plotloom_session after = plotloom_new_session(patch, 0, NULL);
    CHECK(plotloom_close(patch));
    REFUSED(plotloom_restore(after, ended, 0, &error), "diverged at event 2");
    CHECK(has(plotloom_variable(after, "gold", NULL), "{\"int\":1}"));
    CHECK(has(plotloom_restore(after, ended, 1, NULL), "\"method\":\"names\""));
    CHECK(has(plotloom_variable(after, "gold", NULL), "{\"int\":45}"));
    plotloom_free(ended);
}

static void refuses_bad_arguments(plotloom_project project) {
    plotloom_session s = plotloom_new_session(project, 1, NULL);
    plotloom_file nameless = {NULL, "", 0}, hollow = {"a.yaml", NULL, 5}, twice[] = {{"a.yaml", "", 0}, {"a.yaml", "", 0}};
    REFUSED(plotloom_open(NULL, &error), "cannot open");
    REFUSED(plotloom_open("no/such/folder", &error), "no/such/folder");
    REFUSED(plotloom_open(".", &error), "no .yaml");
    REFUSED(plotloom_open_memory(NULL, 3, &error), "NULL");
    REFUSED(plotloom_open_memory(&nameless, 1, &error), "NULL");
    REFUSED(plotloom_open_memory(&hollow, 1, &error), "NULL");
    REFUSED(plotloom_open_memory(&hollow, 0, &error), "no .yaml");
    REFUSED(plotloom_open_memory(&hollow, (size_t)-1, &error), "internal error");
    REFUSED(plotloom_open_memory(twice, 2, &error), "two files");
    REFUSED(open_story("sequences:\n  start: [{sya: Hi}]"), "story.yaml:2:");

    const char *events[] = {NULL, "", "{", "[]", "null", "\xff", "{\"type\":\"dance\"}", "{\"type\":\"load\"}"};
    for (size_t i = 0; i < sizeof events / sizeof *events; i++) {
        REFUSED(plotloom_send(s, events[i], &error), "{\"type\":\"error\"");
        REFUSED(plotloom_restore(s, events[i], 0, &error), "cannot be read");
        CHECK(!plotloom_send(s, events[i], NULL));
    }
    REFUSED(plotloom_send(s, "{\"type\":\"choice\",\"index\":0}", &error), "\"reason\":\"unexpected_event\"");
    REFUSED(plotloom_set_locale(s, "de", &error), "no locale");
    REFUSED(plotloom_set_locale(s, "xx", &error), "locales/xx.csv:1:1");
    REFUSED(plotloom_variable(s, NULL, &error), "no variable");
    REFUSED(plotloom_tree(s, "magic", &error), "no tree");
    CHECK(has(plotloom_snapshot(s, NULL), "\"status\":\"idle\""));

    REFUSED(plotloom_new_session(s, 0, &error), "open project");
    CHECK(plotloom_close(s) && !plotloom_close(s) && !plotloom_close(0));
    uint64_t stale[] = {0, s, project, UINT64_MAX};
    for (size_t i = 0; i < 4; i++) {
        REFUSED(plotloom_next(stale[i], &error), "open session");
        REFUSED(plotloom_send(stale[i], "{\"type\":\"start\"}", &error), "open session");
    }
    plotloom_free(NULL);
}

enum { THREADS = 4, ROUNDS = 200 };

static void *grants_keys(void *session) {
    for (int i = 0; i < ROUNDS; i++) {
        char event[80];
        snprintf(event, sizeof event, "{\"type\":\"grant\",\"key\":\"k%d\"}", i);
        plotloom_send(*(plotloom_session *)session, event, NULL);
        plotloom_free(plotloom_snapshot(*(plotloom_session *)session, NULL));
    }
    return NULL;
}

static void loses_no_event_among_threads(plotloom_project project) {
    plotloom_session s = plotloom_new_session(project, 1, NULL);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, grants_keys, &s);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    char *journal = plotloom_save(s, NULL);
    int grants = 0;
    for (const char *at = journal; (at = strstr(at, "\"grant\"")); at++) grants++;
    CHECK(grants == THREADS * ROUNDS);
    plotloom_free(journal);
}

int main(void) {
    plotloom_project project = open_story(story);
    CHECK(project && !error);
    plays_saves_and_restores(project);
    refuses_bad_arguments(project);
    loses_no_event_among_threads(project);
    return failures > 0;
}
