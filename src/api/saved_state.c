/* The section "Saved states" of minimo.h, on top of runtime/saved_state.c. */
#include "api/saved_state.h"

#include "api/run.h"
#include "results/name_pattern.h"

#include <errno.h>
#include <string.h>

/* From and to bytes */

typedef struct {
    Call call;
    const char *path; /* or NULL, if the bytes are given */
    Snapshot bytes;
    mm_state *state;
} StateReading;

static void read_state(Call *call)
{
    StateReading *reading = (StateReading *)call;
    Snapshot bytes = reading->bytes;
    if (reading->path) {
        const Source *file = source_read(call->arena, reading->path);
        if (!file) {
            call_refuse(call, "cannot read '%s': %s", reading->path, strerror(errno));
            return;
        }
        bytes = (Snapshot){(const unsigned char *)file->text, file->length};
    } else if (bytes.size > 0) {
        bytes.bytes = ARENA_COPY(call->arena, unsigned char, bytes.bytes, bytes.size);
    }
    mm_state *state = reading->state = ARENA_NEW(call->arena, mm_state);
    *state = (mm_state){call->arena, .bytes = bytes};
    const char *fault = saved_state_read(call->arena, bytes, &state->contents);
    if (fault && reading->path)
        call_refuse(call, "the saved state '%s' %s", reading->path, fault);
    else if (fault)
        call_refuse(call, "the saved state %s", fault);
}

static mm_status make_state(StateReading reading, mm_state **state)
{
    mm_status status = call_and_keep(&reading.call, read_state);
    *state = status == MM_OK ? reading.state : NULL;
    return status;
}

mm_status mm_state_read(const char *path, mm_reporter *reporter, mm_state **state)
{
    return make_state((StateReading){.call.reporter = reporter, .path = path}, state);
}

mm_status mm_state_from_bytes(const void *bytes, size_t size, mm_reporter *reporter,
                              mm_state **state)
{
    return make_state((StateReading){.call.reporter = reporter, .bytes = {bytes, size}}, state);
}

const void *mm_state_bytes(const mm_state *state, size_t *size)
{
    *size = state->bytes.size;
    return state->bytes.bytes;
}

double mm_state_time(const mm_state *state)
{
    return state->contents.time;
}

void mm_state_free(mm_state *state)
{
    if (state)
        arena_free(state->arena);
}

/* From a run */

static void save(mm_run *run, void *bytes)
{
    arena_reset(run->scratch);
    if (run_can_be_saved(run->run))
        *(Snapshot *)bytes = run_save_state(run->run, run->scratch, run->model->modifiers);
}

mm_status mm_run_save_state(mm_run *run, mm_state **state)
{
    *state = NULL;
    if (!run->values || (run->is_over && !(run->has_finished && run->settings.will_be_resumed)))
        return call_reject(run->call.reporter, "the state of this run cannot be saved, since it %s",
                           !run->values        ? "has not started"
                           : run->has_finished ? "is over, and lacks the option will_be_resumed"
                                               : "has not reached its end");
    Snapshot bytes;
    mm_status status = run_call_repeatable(run, save, &bytes);
    return status == MM_OK ? mm_state_from_bytes(bytes.bytes, bytes.size, run->call.reporter, state)
                           : status;
}

/* Modifiers */

/* Returns what a modifier sets: `k` for `k = 2`, `x(start` for `x(start = 1)`, and the name of the
 * element for a redeclaration. */
static const char *target_of(Arena *arena, const char *modifier)
{
    static const char redeclare[] = "redeclare ";
    modifier += strspn(modifier, " ");
    bool is_redeclaration = strncmp(modifier, redeclare, strlen(redeclare)) == 0;
    const char *end = modifier + strcspn(modifier, is_redeclaration ? "=([\"" : "=");
    Text target = {.arena = arena};
    for (const char *at = modifier; at < end; at++) {
        if (*at == ' ')
            continue;
        if (is_redeclaration && at > modifier && at[-1] == ' ')
            target.length = 0;
        text_add_bytes(&target, at, 1);
    }
    return text_string(&target);
}

/* Whether one of the texts sets or names the same as `modifier`, or its whole array. */
static bool is_replaced(Arena *scratch, const char *modifier, const char *const *texts,
                        size_t count)
{
    const char *target = target_of(scratch, modifier);
    for (size_t i = 0; texts && i < count && texts[i]; i++) {
        const char *other = target_of(scratch, texts[i]);
        size_t length = strlen(other);
        if (strncmp(other, target, length) == 0 && (!target[length] || target[length] == '['))
            return true;
    }
    return false;
}

/* A saved state is data, so it may not call a function or name a file. */
static bool check_plain(Call *call, const char *modifier)
{
    if (!strpbrk(modifier, "(\"") && !strstr(modifier, "redeclare"))
        return true;
    call_refuse(call, "the saved run had the modifier '%s', which is no plain value", modifier);
    diag_hint(&call->diags, "give it again with --set, or give another value");
    return false;
}

static void warn_of_start_values(Call *call, const SavedState *saved, const char *const *modifiers)
{
    for (; modifiers && *modifiers; modifiers++) {
        bool is_new = name_before_start(call->arena, target_of(call->arena, *modifiers)) != NULL;
        VEC_EACH (earlier, saved->modifiers)
            is_new &= strcmp(*earlier, *modifiers) != 0;
        if (is_new)
            diag_warning(&call->diags, (Span){0},
                         "'%s' does not change the saved state, from which the run starts",
                         *modifiers);
    }
}

const char *const *saved_state_modifiers(Call *call, const mm_model_options *options)
{
    static const SavedState none = {0};
    const SavedState *saved = options->resume ? &options->resume->contents : &none;
    VEC(const char *) all = {0};
    Arena *scratch = arena_new(call->arena);
    for (uint32_t i = 0; i < saved->modifiers.count; i++) {
        const char *const *modifier = &saved->modifiers.items[i];
        arena_reset(scratch);
        if (is_replaced(scratch, *modifier, modifier + 1, saved->modifiers.count - i - 1) ||
            is_replaced(scratch, *modifier, options->modifiers, SIZE_MAX) ||
            is_replaced(scratch, *modifier, options->tabled_inputs, SIZE_MAX))
            continue;
        if (!check_plain(call, *modifier))
            return NULL;
        VEC_PUSH(call->arena, all, text_copy(call->arena, *modifier));
    }
    arena_free(scratch);
    if (options->resume)
        warn_of_start_values(call, saved, options->modifiers);
    for (const char *const *modifier = options->modifiers; modifier && *modifier; modifier++)
        VEC_PUSH(call->arena, all, text_copy(call->arena, *modifier));
    VEC_PUSH(call->arena, all, NULL);
    return all.items;
}
