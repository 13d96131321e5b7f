#include "api/run.h"

#include <string.h>

typedef enum {
    USE_FREE,
    USE_TAKEN,
    USE_BLANK /* nothing computes it */
} Use;

typedef struct {
    Call *call;
    const Ir *ir;
    Columns *columns;
    IndexList candidates; /* the variables that the modeller has a name for */
    uint8_t *uses;        /* by slot: a Use */
    Arena *scratch;       /* for one name at a time */
} Chooser;

static const Variable *variable_of(const Chooser *chooser, VarId id)
{
    return ir_variable(chooser->ir, id);
}

static bool is_declared(const Variable *variable)
{
    return !variable->origin && !(variable->flags & VAR_HELPER);
}

/* The declared variables, and then the derivatives that are written in the model. */
static IndexList list_candidates(Arena *arena, const Ir *ir)
{
    IndexList candidates = {0};
    for (VarId id = VAR_TIME + 1; id < ir->variables.count; id++)
        if (is_declared(ir_variable(ir, id)))
            VEC_PUSH(arena, candidates, id);
    for (uint32_t i = 0; i < candidates.count; i++) {
        const Variable *variable = ir_variable(ir, candidates.items[i]);
        if ((variable->flags & VAR_UNDER_DER) && variable->companions[COMPANION_DER])
            VEC_PUSH(arena, candidates, variable->companions[COMPANION_DER]);
    }
    return candidates;
}

static bool is_number(const Variable *variable)
{
    return variable->type != TYPE_STRING && variable->type != TYPE_OBJECT;
}

/* Valid until the next call. */
static const char *element_name(const Chooser *chooser, const Variable *variable, Slot slot)
{
    if (variable->rank == 0)
        return variable->name;
    arena_reset(chooser->scratch);
    return ir_slot_name(chooser->scratch, chooser->ir, slot);
}

static void take(const Chooser *chooser, Slot slot, const char *name)
{
    if (chooser->uses[slot] != USE_FREE)
        return;
    chooser->uses[slot] = USE_TAKEN;
    Arena *arena = chooser->call->arena;
    VEC_PUSH(arena, chooser->columns->slots, slot);
    VEC_PUSH(arena, chooser->columns->names, ARENA_COPY(arena, char, name, strlen(name) + 1));
}

static void take_whole(const Chooser *chooser, const Variable *variable)
{
    for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++)
        take(chooser, slot, element_name(chooser, variable, slot));
}

static void take_defaults(const Chooser *chooser)
{
    VEC_EACH (id, chooser->candidates) {
        const Variable *variable = variable_of(chooser, *id);
        const Variable *declared = variable;
        while (declared->origin)
            declared = variable_of(chooser, declared->origin);
        if (is_number(declared) && declared->variability > VARIABILITY_PARAMETER &&
            !(declared->flags & VAR_PROTECTED))
            take_whole(chooser, variable);
    }
}

/* An array's own name stands for all of its elements. */
static bool take_matching(const Chooser *chooser, const NamePattern *pattern,
                          const Variable *variable)
{
    if (!is_number(variable) || strncmp(variable->name, pattern->text, pattern->stem) != 0)
        return false;
    if (pattern_matches(pattern, variable->name)) {
        take_whole(chooser, variable);
        return true;
    }
    bool found = false;
    for (uint32_t i = 0; variable->rank > 0 && i < variable->size; i++) {
        const char *name = element_name(chooser, variable, variable->slot + i);
        if (chooser->uses[variable->slot + i] != USE_BLANK && pattern_matches(pattern, name)) {
            take(chooser, variable->slot + i, name);
            found = true;
        }
    }
    return found;
}

/* Gives a hint where the pattern was evidently aimed at this variable. */
static bool explain_miss(const Chooser *chooser, const NamePattern *pattern,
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
    else
        return false;
    return true;
}

static void refuse_pattern(const Chooser *chooser, const NamePattern *pattern)
{
    call_refuse(chooser->call, "no variable matches '%s'", pattern->text);
    Nearest nearest = {.wanted = pattern->text};
    VEC_EACH (id, chooser->candidates) {
        if (explain_miss(chooser, pattern, variable_of(chooser, *id)))
            return;
        nearest_offer(&nearest, variable_of(chooser, *id)->name);
    }
    if (nearest.best)
        diag_hint(&chooser->call->diags, "did you mean '%s'?", nearest.best);
}

static void take_pattern(const Chooser *chooser, const NamePattern *pattern)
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
    const Plan *plan = executable->plan;
    const Ir *ir = executable->model->ir;
    Arena *arena = arena_new(call->arena);
    Chooser chooser = {
        .call = call,
        .ir = ir,
        .columns = columns,
        .candidates = list_candidates(arena, ir),
        .uses = ARENA_ARRAY(arena, uint8_t, ir->slot_count),
        .scratch = arena_new(arena),
    };
    if (plan &&
        executable->model->charts.switches.count == 0) /* else a later structure may have them */
        VEC_EACH (slot, plan->undefined_derivatives)
            chooser.uses[*slot] = USE_BLANK;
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
