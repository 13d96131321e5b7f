/* First derivatives come from the directional derivatives of the equations, and are exact. The
 * acceleration z'' is a central difference of the exact velocity z' = dz/dt + (dz/dx) f along the
 * motion. Its error only makes the states drift off a surface, and they are projected back. */
#include "runtime/contact/sensitivities.h"

#include "numerics/differences.h"
#include "runtime/events/zero_crossings.h"

static void compile_derivatives(Equations *eq, Sensitivities *sensitivities)
{
    const Plan *plan = eq->mode->plan;
    Arena *scratch = arena_new(eq->arena);
    SlotList inputs = {0}, derivatives = {0}, functions = {0};
    VEC_PUSH(scratch, inputs, SLOT_TIME);
    VEC_EACH (state, plan->states) {
        VEC_PUSH(scratch, inputs, state->value);
        VEC_PUSH(scratch, derivatives, state->derivative);
    }
    VEC_EACH (crossing, plan->active.crossings) {
        sensitivities->places[*crossing] = functions.count;
        VEC_PUSH(scratch, functions, crossing_of(eq, *crossing)->function);
    }
    sensitivities->of_derivatives = directional_new(eq, plan->derivatives, inputs, derivatives);
    sensitivities->of_crossings = directional_new(eq, plan->crossings, inputs, functions);
    arena_free(scratch);
}

static Sensitivities *new_sensitivities(Equations *eq)
{
    Arena *arena = eq->mode->arena;
    uint32_t states = eq->mode->state_count, crossings = eq->active->crossings.count;
    Sensitivities *sensitivities = ARENA_NEW(arena, Sensitivities);
    *sensitivities =
        (Sensitivities){.places = ARENA_ARRAY(arena, uint32_t, eq->sources->crossings.count),
                        .free_derivatives = ARENA_ARRAY(arena, double, states),
                        .derivatives = ARENA_ARRAY(arena, double, states),
                        .velocities = ARENA_ARRAY(arena, double, crossings),
                        .accelerations = ARENA_ARRAY(arena, double, crossings),
                        .changes = ARENA_ARRAY(arena, double, crossings),
                        .other_changes = ARENA_ARRAY(arena, double, crossings),
                        .seed = ARENA_ARRAY(arena, double, states + 1),
                        .origin = ARENA_ARRAY(arena, double, states),
                        .moved_derivatives = ARENA_ARRAY(arena, double, states),
                        .moved_velocities = ARENA_ARRAY(arena, double, crossings)};
    for (size_t i = 0; i < COUNT_OF(sensitivities->work); i++)
        sensitivities->work[i] = ARENA_ARRAY(arena, double, states);
    compile_derivatives(eq, sensitivities);
    return sensitivities;
}

Sensitivities *sensitivities_of(Equations *eq)
{
    if (!eq->mode->sensitivities)
        eq->mode->sensitivities = new_sensitivities(eq);
    return eq->mode->sensitivities;
}

void doubles_clear(Arena *arena, DoubleList *list, uint32_t count)
{
    VEC_RESERVE(arena, *list, count + 1);
    memset(list->items, 0, count * sizeof *list->items);
    list->count = count;
}

/* First derivatives */

static const double *seed_of(Equations *eq, double elapsed, const double *direction)
{
    double *seed = sensitivities_of(eq)->seed;
    seed[0] = elapsed;
    copy_doubles(seed + 1, direction, eq->mode->state_count);
    return seed;
}

bool differentiate_derivatives(Equations *eq, const double *direction, double *changes)
{
    const double *seed = seed_of(eq, 0, direction);
    return directional_apply(sensitivities_of(eq)->of_derivatives, seed, changes);
}

bool differentiate_crossings(Equations *eq, double elapsed, const double *direction,
                             double *changes)
{
    const double *seed = seed_of(eq, elapsed, direction);
    return directional_apply(sensitivities_of(eq)->of_crossings, seed, changes);
}

/* Second derivatives */

/* The velocities z' along the tangent to the motion. */
typedef struct {
    LineFunction line;
    Equations *eq;
    double time;
    const double *derivatives;
} MotionTangent;

static void move_along(const MotionTangent *tangent, double elapsed)
{
    Equations *eq = tangent->eq;
    const double *origin = sensitivities_of(eq)->origin;
    eq->values[SLOT_TIME] = tangent->time + elapsed;
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        *state_value(eq, i) = origin[i] + elapsed * tangent->derivatives[i];
}

static bool velocities_along(LineFunction *line, double elapsed, double *velocities)
{
    const MotionTangent *tangent = (MotionTangent *)line;
    double *derivatives = sensitivities_of(tangent->eq)->moved_derivatives;
    move_along(tangent, elapsed);
    return equations_derivatives(tangent->eq, derivatives) &&
           differentiate_crossings(tangent->eq, 1, derivatives, velocities);
}

bool crossing_accelerations(Equations *eq, const double *derivatives, double *accelerations)
{
    Sensitivities *sensitivities = sensitivities_of(eq);
    double time = eq->values[SLOT_TIME], step = difference_time_step(eq);
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        sensitivities->origin[i] = *state_value(eq, i);
    MotionTangent tangent = {
        {eq->active->crossings.count, velocities_along}, eq, time, derivatives};
    bool is_valid =
        difference_central(&tangent.line, -step, sensitivities->moved_velocities, accelerations);
    move_along(&tangent, 0);
    return is_valid;
}

/* Moving the states */

void move_state(Equations *eq, uint32_t state, double change)
{
    double *value = state_value(eq, state), moved = *value + change;
    *value = fabs(moved) < ROUNDING * fabs(*value) ? 0 : moved;
}

void move_states(Equations *eq, double amount, const double *direction)
{
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        move_state(eq, i, amount * direction[i]);
}

double relative_length(const Equations *eq, const double *direction)
{
    double length = 0;
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        if (direction[i] != 0)
            length = greater(length, fabs(direction[i]) / state_size(eq, i));
    return length;
}

void trial_begin(Equations *eq)
{
    Sensitivities *sensitivities = sensitivities_of(eq);
    VEC_RESERVE(eq->mode->arena, sensitivities->kept, eq->slot_count);
    sensitivities->kept.count = eq->slot_count;
    equations_copy(eq, sensitivities->kept.items, eq->values);
    sensitivities->was_muted = eq->is_muted;
    eq->is_muted = true;
}

void trial_end(Equations *eq)
{
    Sensitivities *sensitivities = sensitivities_of(eq);
    DoubleList *kept = &sensitivities->kept;
    while (kept->count < eq->slot_count) /* the trial has compiled something */
        VEC_PUSH(eq->mode->arena, *kept, eq->values[kept->count]);
    equations_copy(eq, eq->values, kept->items);
    eq->is_muted = sensitivities->was_muted;
}
