/* Drops the ball on three worlds at once: one translation, and a thread for each run.
 *
 *     cc -pthread embed.c $(pkg-config --cflags --libs minimo) -o embed && ./embed ball.mo */
#include <minimo.h>

#include <pthread.h>
#include <stdio.h>

typedef struct {
    mm_event_sink sink; /* first, so that the callback finds the rest */
    const char *world;
    double gravity;
    const mm_model *model;
    mm_status status;
    double height;  /* after one second */
    double landing; /* the time of the first bounce */
} Drop;

static void print_diagnostic(mm_reporter *self, const mm_diagnostic *diagnostic)
{
    (void)self;
    fprintf(stderr, "%s:%zu: %s\n", diagnostic->path ? diagnostic->path : "minimo",
            diagnostic->line, diagnostic->text);
}

static bool note_landing(mm_event_sink *self, const mm_event *event)
{
    Drop *drop = (Drop *)self;
    if (drop->landing == 0)
        drop->landing = event->time;
    return true;
}

static mm_status follow(Drop *drop, mm_run *run)
{
    mm_status status = mm_run_set(run, "g", drop->gravity);
    if (status == MM_OK)
        status = mm_run_set(run, "h.start", 20);
    if (status == MM_OK)
        status = mm_run_advance(run, 1);
    if (status == MM_OK)
        status = mm_run_get(run, "h", &drop->height);
    return status == MM_OK ? mm_run_simulate(run) : status;
}

static void *simulate(void *argument)
{
    Drop *drop = argument;
    mm_reporter reporter = {print_diagnostic};
    mm_run_options options = MM_RUN_OPTIONS(.events = &drop->sink, .reporter = &reporter);
    mm_run *run;
    drop->status = mm_run_new(drop->model, &options, &run);
    if (drop->status == MM_OK)
        drop->status = follow(drop, run);
    mm_run_free(run);
    return NULL;
}

int main(int argc, char *argv[])
{
    mm_reporter reporter = {print_diagnostic};
    mm_model_options options =
        MM_MODEL_OPTIONS(.source = argc > 1 ? argv[1] : "ball.mo", .reporter = &reporter,
                         .settable = (const char *[]){"g", "h.start", NULL});
    mm_model *model;
    if (mm_model_new(&options, &model) != MM_OK)
        return 1;

    Drop drops[] = {{{note_landing}, "Earth", 9.8, .model = model},
                    {{note_landing}, "Mars", 3.7, .model = model},
                    {{note_landing}, "Moon", 1.6, .model = model}};
    pthread_t threads[sizeof drops / sizeof *drops];
    size_t count = sizeof drops / sizeof *drops, started = 0;
    while (started < count &&
           pthread_create(&threads[started], NULL, simulate, &drops[started]) == 0)
        started++;

    bool succeeded = started == count;
    for (size_t i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
        succeeded &= drops[i].status == MM_OK;
        printf("%-5s %.2f m after 1 s, lands at %.3f s\n", drops[i].world, drops[i].height,
               drops[i].landing);
    }
    mm_model_free(model);
    return succeeded ? 0 : 1;
}
