/* Lists the ticks and the memory of a sampled system, and has the ticks of one period played.
 *
 * The period begins at a tick of the slowest clock. A counter may mark the first tick, so those of
 * at least one base period are played before the ones that are differentiated. */
#include "runtime/sampled/player.h"

/* The ticks */

static void add_tick(PeriodPlayer *player, PeriodicTick tick)
{
    double now = player->eq->time;
    tick.first += (floor((now - tick.first) / tick.period + SAME_TIME) + 1) * tick.period;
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
            add_tick(player,
                     (PeriodicTick){interval, start, 0, sampler->tick, NULL, sampler->span});
    }
    VEC_EACH (clock, schedule->clocks) {
        const BaseClock *base = &schedule->bases.items[clock->base];
        double step = eq->values[base->interval] / (double)base->steps;
        if (base->kind == BASE_PERIODIC)
            add_tick(player, (PeriodicTick){(double)clock->period * step,
                                            eq->settings.start + (double)clock->shift * step, 0,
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

/* The derivatives */

static void prepare_derivatives(PeriodPlayer *player, SlotList outputs)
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
    if (eq->sources->clocks.record_count > 0)
        diag_unsupported(
            eq->diags, eq->executable->model->span,
            "the linearisation of delay() or spatialDistribution() in a clocked equation");
    if (player->tick && directional_obstacle(player->tick))
        diag_unsupported(eq->diags, eq->executable->model->span,
                         "the linearisation of clocked equations with %s",
                         directional_obstacle(player->tick));
    player->point = ARENA_COPY(eq->arena, double, eq->values, eq->slot_count);
    player->before = ARENA_ARRAY(eq->arena, double, eq->slot_count);
    player->is_counter = ARENA_ARRAY(eq->arena, bool, eq->slot_count);
    player->tangent = ARENA_ARRAY(eq->arena, double, player->columns.count);
    player->image = ARENA_ARRAY(eq->arena, double, rows.count + sources.count);
    player->flow_rows = rows;
}

static double first_time_to_differentiate(const PeriodPlayer *player)
{
    const Equations *eq = player->eq;
    const PeriodicTick *slowest = slowest_tick(player);
    double origin = slowest->clock ? eq->settings.start : 0, period = player->base_period;
    double phase = slowest->first -
                   slowest->period * floor((slowest->first - origin) / slowest->period + SAME_TIME);
    return phase + period * (ceil((eq->time - phase) / period) + 2);
}

static void record_cycle(PeriodPlayer *player, double begin, uint32_t cycle)
{
    SampledJacobian *result = player->result;
    player_rewind(player);
    if (cycle > 1) /* A reinit is noticed only among the values, so a whole cycle comes first. */
        begin += cycle * player->base_period;
    player_play_until(player, begin);
    player->task = PLAY_JACOBIANS;
    for (uint32_t k = 0; k < cycle; k++) {
        VEC_PUSH(player->eq->arena, result->base_periods, result->stages.count);
        player_play_until(player, begin + (k + 1) * player->base_period);
    }
    result->period = player->has_failed ? 0 : cycle * player->base_period;
}

void sampled_differentiate(Equations *eq, InputOffsets inputs, SlotList outputs,
                           SampledJacobian *result)
{
    PeriodPlayer player = {.eq = eq, .result = result, .inputs = inputs};
    *result = (SampledJacobian){0};
    list_ticks(&player);
    if (player.ticks.count == 0 || (player.base_period = common_period(&player)) == 0)
        return;
    list_memory(&player);
    prepare_derivatives(&player, outputs);
    if (eq->diags->errors > 0)
        return;

    eq->is_muted = true;
    double begin = first_time_to_differentiate(&player);
    uint32_t cycle = player_find_cycle(&player, begin);
    if (cycle > 0)
        record_cycle(&player, begin, cycle);
    copy_doubles(eq->values, player.point, eq->slot_count);
    eq->is_muted = false;
}
