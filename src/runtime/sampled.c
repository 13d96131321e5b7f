/* Differentiates the ticks of a sampled system at an operating point.
 *
 * The ticks of one period are played through in their order. Each instant has these stages:
 *
 *   1. The equations give the left limits, which pre() of a continuous variable and sample(u) take.
 *   2. The clocked partitions are evaluated.
 *   3. The passes of the event iteration run, the first with the ticks of sample(start, interval).
 *
 * All Reals are put back to the operating point after each instant, and time stands still. Integers
 * and Booleans go on, because they count ticks and mark the first one. For their sake the ticks of
 * at least one period are played before those that are differentiated. */
#include "runtime/sampled.h"

#include "runtime/equations/directional.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/pre.h"
#include "runtime/run.h"

enum {
    MOST_TICKS = 1000, /* of the fastest clock in one period */
    MOST_PASSES = 20   /* of the event iteration at one instant */
};

/* Periods and times count as equal within this fraction of the period. */
static const double SAME_TIME = 1e-9;

/* A sample(start, interval) or a periodic clock. */
typedef struct {
    double period, next;
    Slot flag;
    const SubClock *clock; /* or NULL */
    Span span;
} PeriodicTick;

/* Where an element of the memory gets its value from. */
typedef struct {
    Slot source; /* is the element itself if the tick function computes it */
    Slot flag;   /* for a sample(u), the flag of its clock; else NO_INDEX */
    bool is_left_limit;
} MemorySource;

typedef struct {
    Equations *eq;
    SampledJacobian *result;
    InputOffsets inputs;
    VEC(PeriodicTick) ticks;
    VEC(MemorySource) sources;
    SlotList columns;
    DirectionalDerivative *pass, *tick, *flow;
    double *point, *before; /* the values at the operating point, and before a stage */
    bool is_recording;
} PeriodPlayer;

/* The ticks */

static void add_tick(PeriodPlayer *player, PeriodicTick tick)
{
    double now = player->eq->time;
    tick.next += (floor((now - tick.next) / tick.period + SAME_TIME) + 1) * tick.period;
    VEC_PUSH(player->eq->arena, player->ticks, tick);
}

static void warn_of_held(const Equations *eq, Span span, const char *reason)
{
    diag_warning(eq->diags, span,
                 "what is sampled keeps its value, so the linear model has no path through it");
    diag_hint(eq->diags, "%s", reason);
}

static void list_ticks(PeriodPlayer *player)
{
    const Equations *eq = player->eq;
    const ClockSchedule *schedule = &eq->sources->clocks;
    VEC_EACH (i, eq->active->samplers) {
        const Sampler *sampler = &eq->sources->samplers.items[*i];
        double start = eq->values[sampler->start], interval = eq->values[sampler->interval];
        if (start > eq->time + interval * (1 + SAME_TIME))
            warn_of_held(eq, sampler->span,
                         "it has not begun to tick: choose a later point with --at");
        else
            add_tick(player, (PeriodicTick){interval, start, sampler->tick, NULL, sampler->span});
    }
    VEC_EACH (clock, schedule->clocks) {
        const BaseClock *base = &schedule->bases.items[clock->base];
        double step = eq->values[base->interval] / (double)base->steps;
        if (base->kind == BASE_PERIODIC)
            add_tick(player, (PeriodicTick){(double)clock->period * step,
                                            eq->settings.start + (double)clock->shift * step,
                                            clock->is_ticking, clock, base->span});
        else
            warn_of_held(eq, base->span, "only a periodic clock has a discrete-time model");
    }
}

static const PeriodicTick *slowest_tick(const PeriodPlayer *player)
{
    const PeriodicTick *slowest = player->ticks.items;
    VEC_EACH (tick, player->ticks)
        slowest = tick->period > slowest->period ? tick : slowest;
    return slowest;
}

static double common_period(const PeriodPlayer *player)
{
    for (int multiple = 1; multiple <= MOST_TICKS; multiple++) {
        double period = multiple * slowest_tick(player)->period;
        bool fits = true;
        VEC_EACH (tick, player->ticks)
            fits &= fabs(remainder(period, tick->period)) <= SAME_TIME * period &&
                    round(period / tick->period) <= MOST_TICKS;
        if (fits)
            return period;
    }
    VEC_EACH (tick, player->ticks)
        warn_of_held(player->eq, tick->span,
                     text_format(player->eq->arena,
                                 "a discrete-time model needs a common period of at most %d ticks",
                                 MOST_TICKS));
    return 0;
}

/* The memory */

static void add_memory(PeriodPlayer *player, Slot slot, MemorySource source, Map *listed)
{
    Arena *arena = player->eq->arena;
    if (equations_variable(player->eq, slot)->type != TYPE_REAL ||
        map_get(listed, slot) != NO_INDEX)
        return;
    map_put(arena, listed, slot, true);
    VEC_PUSH(arena, player->result->memory, slot);
    VEC_PUSH(arena, player->sources, source);
}

static void list_memory(PeriodPlayer *player)
{
    const Equations *eq = player->eq;
    Map listed = {0};
    VEC_EACH (i, eq->active->pre_variables) {
        const PreVariable *variable = &eq->sources->pre_variables.items[*i];
        add_memory(player, variable->pre,
                   (MemorySource){variable->value, NO_INDEX, !variable->is_discrete}, &listed);
    }
    VEC_EACH (clock, eq->sources->clocks.clocks)
        VEC_EACH (sample, clock->samples)
            add_memory(player, sample->result,
                       (MemorySource){sample->input, clock->is_ticking, true}, &listed);
    for (Slot slot = 0; slot < equations_common_slots(eq); slot++) {
        const Variable *variable = equations_variable(eq, slot);
        if (variable->system && (!variable->origin || variable->role == COMPANION_DER))
            add_memory(player, slot, (MemorySource){slot, NO_INDEX, false}, &listed);
    }
}

/* Stages */

/* Returns the Jacobian of a function, and leaves the values as one call of it makes them. */
static double *differentiate(PeriodPlayer *player, DirectionalDerivative *derivative, uint32_t rows)
{
    Equations *eq = player->eq;
    uint32_t count = player->columns.count;
    double *matrix = arena_alloc(eq->arena, (size_t)rows * count, sizeof(double));
    double *seed = ARENA_ARRAY(eq->arena, double, count),
           *column = ARENA_ARRAY(eq->arena, double, rows);
    copy_doubles(player->before, eq->values, eq->slot_count);
    for (uint32_t j = 0; j < count && eq->status == RUN_PAUSED; j++) {
        copy_doubles(eq->values, player->before, eq->slot_count);
        seed[j] = 1;
        if (!directional_apply(derivative, seed, column))
            fail_after_evaluation(eq);
        seed[j] = 0;
        for (uint32_t i = 0; i < rows; i++)
            matrix[(size_t)i * count + j] = column[i];
    }
    return matrix;
}

typedef enum {
    STAGE_LEFT_LIMITS,
    STAGE_CLOCKS,
    STAGE_PASS
} StageKind;

static bool is_written_by(const PeriodPlayer *player, uint32_t element, StageKind kind)
{
    const MemorySource *source = &player->sources.items[element];
    if (source->source == player->result->memory.items[element])
        return kind == STAGE_CLOCKS;
    if (source->flag != NO_INDEX)
        return kind == STAGE_LEFT_LIMITS && player->eq->values[source->flag] != 0;
    return kind == STAGE_PASS || (kind == STAGE_LEFT_LIMITS && source->is_left_limit);
}

/* What the stage does not write keeps its value. A left limit includes the offset of its
 * variable. */
static void record_stage(PeriodPlayer *player, StageKind kind)
{
    SlotList memory = player->result->memory;
    uint32_t count = player->columns.count, first_input = count - player->inputs.count;
    double *matrix =
        differentiate(player, kind == STAGE_CLOCKS ? player->tick : player->pass, memory.count);
    for (uint32_t i = 0; i < memory.count; i++) {
        double *row = matrix + (size_t)i * count;
        const MemorySource *source = &player->sources.items[i];
        if (!is_written_by(player, i, kind)) {
            memset(row, 0, count * sizeof *row);
            row[first_input - memory.count + i] = 1;
        } else if (source->is_left_limit) {
            for (uint32_t j = 0; j < player->inputs.count; j++)
                row[first_input + j] += player->inputs.items[j].variable == source->source &&
                                        !player->inputs.items[j].is_included;
        }
    }
    VEC_PUSH(player->eq->arena, player->result->stages, (SampledStage){matrix, 0});
}

static void play_stage(PeriodPlayer *player, StageKind kind)
{
    Equations *eq = player->eq;
    FunctionId function = kind == STAGE_CLOCKS ? eq->sources->clocks.tick : eq->mode->plan->event;
    if (player->is_recording) {
        record_stage(player, kind);
        return;
    }
    eq->reinits.count = 0;
    if (!equations_evaluate(eq, kind == STAGE_PASS ? AT_EVENT : AT_TRIAL, function))
        fail_after_evaluation(eq);
    else if (eq->reinits.count > 0)
        diag_unsupported(eq->diags, equations_variable(eq, eq->reinits.items[0].slot)->span,
                         "the linearisation of a reinit() at a tick");
}

static void set_flags(const PeriodPlayer *player, double time, bool of_clocks)
{
    double *values = player->eq->values;
    VEC_EACH (tick, player->ticks)
        if ((tick->clock != NULL) == of_clocks)
            values[tick->flag] = tick->next <= time + SAME_TIME * player->result->period;
}

static void play_clocks(PeriodPlayer *player)
{
    double *values = player->eq->values;
    VEC_EACH (tick, player->ticks) {
        if (!tick->clock || values[tick->flag] == 0)
            continue;
        values[tick->clock->is_first] = 0;
        values[tick->clock->interval] = tick->period;
        VEC_EACH (sample, tick->clock->samples)
            values[sample->result] = values[sample->input];
    }
    play_stage(player, STAGE_CLOCKS);
}

static void return_to_point(const PeriodPlayer *player)
{
    Equations *eq = player->eq;
    for (Slot slot = 0; slot < equations_common_slots(eq); slot++)
        if (equations_variable(eq, slot)->type == TYPE_REAL)
            eq->values[slot] = player->point[slot];
    VEC_EACH (crossing, eq->sources->crossings)
        if (crossing->relation != NO_INDEX)
            eq->values[crossing->relation] = player->point[crossing->relation];
}

static double next_instant(const PeriodPlayer *player)
{
    double time = INFINITY;
    VEC_EACH (tick, player->ticks)
        time = lesser(time, tick->next);
    return time;
}

static void play_instant(PeriodPlayer *player)
{
    Equations *eq = player->eq;
    double time = next_instant(player);
    set_flags(player, time, true);
    pre_update(eq, true);
    play_stage(player, STAGE_LEFT_LIMITS);
    if (player->tick)
        play_clocks(player);
    set_flags(player, time, false);
    for (int pass = 0; pass < MOST_PASSES && (pass < 2 || pre_any_differs(eq)); pass++) {
        pre_update(eq, true);
        play_stage(player, STAGE_PASS);
        set_flags(player, -INFINITY, false);
    }
    return_to_point(player);
    VEC_EACH (tick, player->ticks)
        tick->next += tick->next <= time + SAME_TIME * player->result->period ? tick->period : 0;
    if (player->is_recording)
        VEC_LAST(player->result->stages).duration = next_instant(player) - time;
}

static void play_until(PeriodPlayer *player, double end)
{
    while (player->eq->status == RUN_PAUSED &&
           next_instant(player) < end - SAME_TIME * player->result->period)
        play_instant(player);
}

/* Returns the number of rows of the flow. */
static uint32_t prepare_derivatives(PeriodPlayer *player, SlotList outputs)
{
    Equations *eq = player->eq;
    const Plan *plan = eq->mode->plan;
    SlotList sources = {0}, rows = {0};
    VEC_EACH (state, plan->states) {
        VEC_PUSH(eq->arena, player->columns, state->value);
        VEC_PUSH(eq->arena, rows, state->derivative);
    }
    VEC_EACH (slot, player->result->memory)
        VEC_PUSH(eq->arena, player->columns, *slot);
    VEC_EACH (input, player->inputs)
        VEC_PUSH(eq->arena, player->columns, input->offset);
    VEC_EACH (source, player->sources)
        VEC_PUSH(eq->arena, sources, source->source);
    VEC_EACH (output, outputs)
        VEC_PUSH(eq->arena, rows, *output);
    player->pass = directional_new(eq, plan->event, player->columns, sources);
    player->flow = directional_new(eq, plan->event, player->columns, rows);
    if (eq->sources->clocks.tick)
        player->tick = directional_new(eq, eq->sources->clocks.tick, player->columns, sources);
    if (player->tick && directional_obstacle(player->tick))
        diag_unsupported(eq->diags, eq->executable->model->span,
                         "the linearisation of clocked equations with %s",
                         directional_obstacle(player->tick));
    player->point = ARENA_COPY(eq->arena, double, eq->values, eq->slot_count);
    player->before = ARENA_ARRAY(eq->arena, double, eq->slot_count);
    return rows.count;
}

RunStatus run_differentiate_sampled(Run *run, InputOffsets inputs, SlotList outputs,
                                    SampledJacobian *result)
{
    Equations *eq = run->eq;
    PeriodPlayer player = {.eq = eq, .result = result, .inputs = inputs};
    list_ticks(&player);
    *result = (SampledJacobian){.period = player.ticks.count > 0 ? common_period(&player) : 0};
    if (result->period == 0)
        return eq->status;
    list_memory(&player);
    uint32_t rows = prepare_derivatives(&player, outputs);
    if (eq->diags->errors > 0)
        return eq->status;

    eq->is_muted = true;
    VEC_EACH (clock, eq->sources->clocks.clocks)
        eq->values[clock->is_ticking] = 0;
    const PeriodicTick *slowest = slowest_tick(&player);
    double origin = slowest->clock ? eq->settings.start : 0;
    double phase = slowest->next -
                   slowest->period * floor((slowest->next - origin) / slowest->period + SAME_TIME);
    double begin = phase + result->period * (ceil((eq->time - phase) / result->period) + 2);
    play_until(&player, begin);
    player.is_recording = true;
    play_until(&player, begin + result->period);
    pre_update(eq, true);
    result->flow = differentiate(&player, player.flow, rows);
    copy_doubles(eq->values, player.point, eq->slot_count);
    eq->is_muted = false;
    return eq->status;
}
