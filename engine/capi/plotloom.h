/* Plotloom's engine, for any language that can call C. docs/protocol.md describes the JSON.
 *
 * Strings  All are UTF-8 and end with a zero byte. What you pass in stays yours: the library keeps
 *          no pointer to it. Each char * that you get back, errors too, is yours to give to
 *          plotloom_free, once, and never to free().
 *
 * Errors   A call that fails returns 0 or NULL, and changes nothing. If `error` is not NULL, each
 *          call sets *error: to NULL, or to JSON such as {"type":"error","message":"..."}.
 *          NULL strings, bad JSON, and handles that are 0, closed or of the other kind are such
 *          errors. No panic leaves the library.
 *
 * Threads  Any thread may make any call. Calls on one session run one at a time. Sessions run in
 *          parallel, also those of one project. The library never calls you back.
 *
 * Process  The library holds a Go runtime. Never unload it, and do not call it after a fork().
 */
#ifndef PLOTLOOM_H
#define PLOTLOOM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Handles. None is 0, and none is given out twice. */
typedef uint64_t plotloom_project;
typedef uint64_t plotloom_session;

/* A file in memory. Its name is relative to the project, with "/": "story.yaml", "locales/fr.csv". */
typedef struct {
    const char *name;
    const void *data;
    size_t size;
} plotloom_file;

/* Opens a project's folder, or its one file. It fails if the content has errors. */
plotloom_project plotloom_open(const char *path, char **error);

/* Opens a project from its files. Those that are neither content nor translations are passed over. */
plotloom_project plotloom_open_memory(const plotloom_file *files, size_t count, char **error);

/* Gives the project's languages besides the source's: ["de","fr"]. */
char *plotloom_locales(plotloom_project project, char **error);

/* Makes a play with a fresh state, in the source language. Send it {"type":"start"} to begin. */
plotloom_session plotloom_new_session(plotloom_project project, uint64_t seed, char **error);

/* Sets the language, at any time. NULL or "" is the source language. Returns 1, or 0. */
int plotloom_set_locale(plotloom_session session, const char *locale, char **error);

/* Sends an event, such as {"type":"choice","index":0}. Returns 1, or 0 if it is refused. */
int plotloom_send(plotloom_session session, const char *event, char **error);

/* Gives the next output, such as {"type":"line","text":"Hello.","tags":[]}.
 * At a pause whose output it has given, it returns NULL with no error. */
char *plotloom_next(plotloom_session session, char **error);

/* Gives again the output that the play stands on, to show after a restore or a change of language.
 * If there is none, it returns NULL with no error. */
char *plotloom_current(plotloom_session session, char **error);

/* Gives a variable's or a stat's value, such as {"int":120}, or whether a key is held, as {"bool":true}. */
char *plotloom_variable(plotloom_session session, const char *name, char **error);

/* Gives the state: {"status":"choosing","turn":1,"variables":{...},"keys":[...],"taken":[...],...}. */
char *plotloom_snapshot(plotloom_session session, char **error);

/* Gives a tree: {"tree":"crafts","nodes":[{"id":"sails","title":"Sails","status":"locked",...}]}.
 * `tree` may be NULL or "" if the project has just one. */
char *plotloom_tree(plotloom_session session, const char *tree, char **error);

/* Gives the play as a journal, at any time. It is the same in every language. */
char *plotloom_save(plotloom_session session, char **error);

/* Puts a saved play in place of the session's, and keeps the language. If the content has changed,
 * it replays the save, and fails if that diverges. With `by_names` not 0 it loads the saved state
 * instead, which suits a patched game. Gives {"method":"names","lost":[...],"warnings":[...]}.
 * If anything is lost, "losses" has a "code" and a "message" for each. */
char *plotloom_restore(plotloom_session session, const char *journal, int by_names, char **error);

/* Ends a project or a session. A project's sessions outlive it. Returns 1, or 0 if it was not open. */
int plotloom_close(uint64_t handle);

/* Frees a string from the library. NULL is fine. */
void plotloom_free(char *string);

#ifdef __cplusplus
}
#endif

#endif
