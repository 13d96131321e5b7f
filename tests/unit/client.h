/* client.h: for suites that use the library only through minimo.h. */
#ifndef MINIMO_TESTS_CLIENT_H
#define MINIMO_TESTS_CLIENT_H

#include "unit.h"

#include "api/minimo.h"

#include <stdio.h>
#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A reporter that keeps all texts, and a model and a run that are freed when the test ends. */
typedef struct {
    mm_reporter reporter;
    Cleanup cleanup;
    Text messages;
    mm_model *model;
    mm_run *run;
} Client;

static inline void client_keep_message(mm_reporter *self, const mm_diagnostic *diagnostic)
{
    text_addf(&((Client *)self)->messages, "%s\n", diagnostic->text);
}

static inline void client_release(Cleanup *cleanup)
{
    mm_run_free(OWNER_OF(cleanup, Client, cleanup)->run);
    mm_model_free(OWNER_OF(cleanup, Client, cleanup)->model);
}

/* It has no model and no run. */
static inline Client *client_new(void)
{
    Arena *arena = unit_arena();
    Client *client = ARENA_NEW(arena, Client);
    *client = (Client){{client_keep_message}, {.release = client_release}, .messages.arena = arena};
    arena_on_free(arena, &client->cleanup);
    return client;
}

/* It has a run of that model, which has not started. */
static inline Client *client_of(mm_model_options options)
{
    Client *client = client_new();
    options.reporter = &client->reporter;
    ck_assert_msg(mm_model_new(&options, &client->model) == MM_OK, "%s",
                  text_string(&client->messages));
    mm_run_options run = MM_RUN_OPTIONS(.tolerance = 1e-9, .reporter = &client->reporter);
    ck_assert_int_eq(mm_run_new(client->model, &run, &client->run), MM_OK);
    return client;
}

/* Checks the messages since the last check, and forgets them. */
static inline void client_expect(Client *client, const char *part)
{
    const char *text = text_string(&client->messages);
    ck_assert_msg(strstr(text, part), "'%s' is not in: %s", part, text);
    client->messages = (Text){.arena = unit_arena()};
}

#define REFUSED(client, call, part)               \
    do {                                          \
        ck_assert_int_eq(call, MM_WRONG_REQUEST); \
        client_expect(client, part);              \
    } while (0)

#endif
