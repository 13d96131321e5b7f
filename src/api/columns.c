/* Chooses the columns of a result: the scalars that a list of patterns names, each once and in the
 * order of the patterns. When a pattern matches nothing, the message says what may have been meant.
 */
#include "api/run.h"
#include "api/variables.h"

#include <string.h>

typedef enum {
    SLOT_AVAILABLE,
    SLOT_CHOSEN,
    SLOT_UNDEFINED /* nothing computes it */
} SlotChoice;

typedef struct {
    Call *call;
    const Ir *ir;
    Columns *columns;
    IndexList candidates; /* the variables that the modeller has a name for */
    uint8_t *choices;     /* by slot: a SlotChoice */
    Arena *scratch;       /* for one name at a time */
} ColumnChooser;

static const Variable *variable_of(const ColumnChooser *chooser, VarId id)
{
    return ir_variable(chooser->ir, id);
}

/* The name is valid until the next call. */
static const char *element_name(const ColumnChooser *chooser, const Variable *variable, Slot slot)
{
    if (variable->rank == 0)
        return variable->name;
    arena_reset(chooser->scratch);
    return ir_slot_name(chooser->scratch, chooser->ir, slot);
}

static void take(const ColumnChooser *chooser, Slot slot, const char *name)
{
    if (chooser->choices[slot] != SLOT_AVAILABLE)
        return;
    chooser->choices[slot] = SLOT_CHOSEN;
    Arena *arena = chooser->call->arena;
    VEC_PUSH(arena, chooser->columns->slots, slot);
    VEC_PUSH(arena, chooser->columns->names, text_copy(arena, name));
}

static void take_whole(const ColumnChooser *chooser, const Variable *variable)
{
    for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++)
        take(chooser, slot, element_name(chooser, variable, slot));
}

static void take_defaults(const ColumnChooser *chooser)
{
    VEC_EACH (id, chooser->candidates) {
        const Variable *variable = variable_of(chooser, *id);
        const Variable *declared = variable_declared(chooser->ir, variable);
        if (variable_is_number(declared) && declared->variability > VARIABILITY_PARAMETER &&
            !(declared->flags & VAR_PROTECTED))
            take_whole(chooser, variable);
    }
}

/* An array's own name stands for all of its elements. */
static bool take_matching(const ColumnChooser *chooser, const NamePattern *pattern,
                          const Variable *variable)
{
    if (!variable_is_number(variable) || strncmp(variable->name, pattern->text, pattern->stem) != 0)
        return false;
    if (pattern_matches(pattern, variable->name)) {
        take_whole(chooser, variable);
        return true;
    }
    bool found = false;
    for (uint32_t i = 0; variable->rank > 0 && i < variable->size; i++) {
        const char *name = element_name(chooser, variable, variable->slot + i);
        if (chooser->choices[variable->slot + i] != SLOT_UNDEFINED &&
            pattern_matches(pattern, name)) {
            take(chooser, variable->slot + i, name);
            found = true;
        }
    }
    return found;
}

static bool is_derivative_of(const char *text, const char *name)
{
    size_t prefix = strlen("der("), length = strlen(name);
    return strncmp(text, "der(", prefix) == 0 && strncmp(text + prefix, name, length) == 0 &&
           strcmp(text + prefix + length, ")") == 0;
}

/* Gives a hint where the pattern was evidently aimed at this variable. */
static bool hint_at_variable(const ColumnChooser *chooser, const NamePattern *pattern,
                             const Variable *variable)
{
    Diags *diags = &chooser->call->diags;
    size_t length = strlen(pattern->text);
    size_t name_length = strlen(variable->name);
    if (pattern_matches(pattern, variable->name))
        diag_hint(diags, "'%s' is no number, and a result holds only numbers", variable->name);
    else if (strncmp(variable->name, pattern->text, length) == 0 &&
             strspn(variable->name + length, ".[") > 0)
        diag_hint(diags, "for all of its variables, write '%.*s*'", (int)length + 1,
                  variable->name);
    else if (variable->rank > 0 && variable->size > 0 &&
             strncmp(variable->name, pattern->text, name_length) == 0 &&
             pattern->text[name_length] == '[')
        diag_hint(diags, "the last element is '%s'",
                  element_name(chooser, variable, variable->slot + variable->size - 1));
    else if (variable->variability == VARIABILITY_CONTINUOUS &&
             !(variable->flags & VAR_UNDER_DER) && is_derivative_of(pattern->text, variable->name))
        diag_hint(diags,
                  "the model does not differentiate '%s'; for such a column, declare a variable "
                  "that is bound to %s",
                  variable->name, pattern->text);
    else
        return false;
    return true;
}

static void refuse_pattern(const ColumnChooser *chooser, const NamePattern *pattern)
{
    call_refuse(chooser->call, "no variable matches '%s'", pattern->text);
    Nearest nearest = {.wanted = pattern->text};
    VEC_EACH (id, chooser->candidates) {
        if (hint_at_variable(chooser, pattern, variable_of(chooser, *id)))
            return;
        nearest_offer(&nearest, variable_of(chooser, *id)->name);
    }
    diag_suggest(&chooser->call->diags, &nearest);
}

static void take_pattern(const ColumnChooser *chooser, const NamePattern *pattern)
{
    bool found = strcmp(pattern->text, "time") == 0;
    VEC_EACH (id, chooser->candidates)
        found |= take_matching(chooser, pattern, variable_of(chooser, *id));
    if (!found)
        refuse_pattern(chooser, pattern);
}

bool columns_choose(Call *call, const char *const *patterns, const Executable *executable,
                    Columns *columns)
{
    const Ir *ir = executable->model->ir;
    Arena *arena = arena_new(call->arena);
    ColumnChooser chooser = {
        .call = call,
        .ir = ir,
        .columns = columns,
        .candidates = variables_with_names(arena, ir),
        .choices = ARENA_ARRAY(arena, uint8_t, ir->slot_count),
        .scratch = arena_new(arena),
    };
    SlotList undefined = executable_undefined_slots(executable);
    VEC_EACH (slot, undefined)
        chooser.choices[*slot] = SLOT_UNDEFINED;
    if (!patterns)
        take_defaults(&chooser);
    for (; patterns && *patterns; patterns++) {
        const char *list = *patterns;
        do {
            NamePattern pattern = pattern_read(arena, &list);
            take_pattern(&chooser, &pattern);
        } while (*list);
    }
    arena_free(arena);
    return call->diags.errors == 0;
}

typedef struct {
    Call call;
    const mm_model *model;
    const char *name, *noun;
    Slot *slot;
} ScalarSearch;

static void search_scalar(Call *call)
{
    const ScalarSearch *search = (ScalarSearch *)call;
    Columns columns = {0};
    if (!columns_choose(call, (const char *[]){search->name, NULL}, &search->model->executable,
                        &columns))
        return;
    if (columns.slots.count == 1)
        *search->slot = columns.slots.items[0];
    else
        call_refuse(call, "'%s' does not name one single %s", search->name, search->noun);
}

mm_status columns_find_scalar(const mm_model *model, const char *name, const char *noun,
                              mm_reporter *reporter, Slot *slot)
{
    if (!variable_index_build(model))
        return call_lacks_memory(reporter);
    ScalarReference found = variable_lookup(model, name);
    *slot = found.slot;
    if (found.slot != NO_INDEX && !found.is_start &&
        variable_is_number(ir_variable(model->executable.model->ir, found.variable)))
        return MM_OK;
    ScalarSearch search = {{.reporter = reporter}, model, name, noun, slot};
    return call_and_free(&search.call, search_scalar);
}
