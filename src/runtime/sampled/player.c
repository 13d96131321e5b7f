/* Plays the ticks of a sampled system at an operating point, and differentiates them on the way.
 *
 * Each instant has these stages:
 *
 *   1. The equations give the left limits, which pre() of a continuous variable and sample(u) take.
 *   2. The clocked partitions are evaluated.
 *   3. The passes of the event iteration run, the first with the ticks of sample(start, interval).
 *
 * Time stands still, and after each instant all values but the counters are put back to the
 * operating point. The counters may switch the continuous equations too, so those are then
 * differentiated anew. */
#include "runtime/sampled/player.h"

#include "runtime/equations/failure.h"
#include "runtime/equations/pre.h"

enum {
    MOST_PASSES = 20 /* of the event iteration at one instant */
};

/* Stages */

static void fail(PeriodPlayer *player)
{
    if (!player->is_trial && !player->has_failed)
        fail_after_evaluation(player->eq);
    player->has_failed = true;
}

/* Returns the Jacobian of a function, and leaves the values as one call of it makes them. */
static double *differentiate(PeriodPlayer *player, DirectionalDerivative *derivative, uint32_t rows)
{
    Equations *eq = player->eq;
    uint32_t count = player->columns.count;
    double *matrix = arena_alloc(eq->arena, (size_t)rows * count, sizeof(double));
    double *seed = ARENA_ARRAY(eq->arena, double, count),
           *column = ARENA_ARRAY(eq->arena, double, rows);
    copy_doubles(player->before, eq->values, eq->slot_count);
    for (uint32_t j = 0; j < count && !player->has_failed; j++) {
        copy_doubles(eq->values, player->before, eq->slot_count);
        seed[j] = 1;
        if (!directional_apply(derivative, seed, column))
            fail(player);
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
    VEC_PUSH(player->eq->arena, player->result->stages, (SampledStage){.matrix = matrix});
}

static void carry_tangent(PeriodPlayer *player, StageKind kind)
{
    uint32_t count = player->sources.count;
    double *memory = player->tangent + (player->columns.count - player->inputs.count - count);
    if (!directional_apply(kind == STAGE_CLOCKS ? player->tick : player->pass, player->tangent,
                           player->image))
        fail(player);
    for (uint32_t i = 0; i < count; i++)
        if (is_written_by(player, i, kind))
            memory[i] = player->image[i];
}

static void play_stage(PeriodPlayer *player, StageKind kind)
{
    Equations *eq = player->eq;
    FunctionId function = kind == STAGE_CLOCKS ? eq->sources->clocks.tick : eq->mode->plan->event;
    eq->reinits.count = 0;
    if (player->has_failed)
        return;
    if (player->task == PLAY_JACOBIANS) {
        record_stage(player, kind);
    } else if (player->task == PLAY_TANGENT) {
        carry_tangent(player, kind);
    } else if (!equations_evaluate(eq, kind == STAGE_PASS ? AT_EVENT : AT_TRIAL, function)) {
        fail(player);
    } else if (eq->reinits.count > 0 && !player->is_trial) {
        diag_unsupported(eq->diags, equations_variable(eq, eq->reinits.items[0].slot)->span,
                         "the linearisation of a reinit() at a tick");
        player->has_failed = true;
    }
}

static void set_flags(const PeriodPlayer *player, double time, bool of_clocks)
{
    double *values = player->eq->values;
    VEC_EACH (tick, player->ticks)
        if ((tick->clock != NULL) == of_clocks)
            values[tick->flag] = tick->next <= time + SAME_TIME * player->base_period;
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
        if (!player->is_counter[slot])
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

/* Zeros of either sign count as equal. */
static void add_to_signature(PeriodPlayer *player, const double *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        player->signature =
            hash_mix(player->signature,
                     hash_bytes((const char *)&(double){numbers[i] + 0.0}, sizeof(double)));
}

static void differentiate_flow(PeriodPlayer *player, double duration)
{
    uint32_t rows = player->flow_rows.count;
    pre_update(player->eq, true);
    if (player->task == PLAY_JACOBIANS) {
        SampledStage *stage = &VEC_LAST(player->result->stages);
        stage->duration = duration;
        stage->flow = differentiate(player, player->flow, rows);
    } else if (directional_apply(player->flow, player->tangent, player->image)) {
        add_to_signature(player, player->tangent, player->columns.count);
        add_to_signature(player, player->image, rows);
    } else {
        fail(player);
    }
    return_to_point(player);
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
        tick->next += tick->next <= time + SAME_TIME * player->base_period ? tick->period : 0;
    if (player->task != PLAY_VALUES && !player->has_failed)
        differentiate_flow(player, next_instant(player) - time);
}

bool player_play_until(PeriodPlayer *player, double end)
{
    while (!player->has_failed && next_instant(player) < end - SAME_TIME * player->base_period)
        play_instant(player);
    return !player->has_failed;
}

void player_rewind(PeriodPlayer *player)
{
    Equations *eq = player->eq;
    copy_doubles(eq->values, player->point, eq->slot_count);
    VEC_EACH (clock, eq->sources->clocks.clocks)
        eq->values[clock->is_ticking] = 0;
    VEC_EACH (tick, player->ticks)
        tick->next = tick->first;
    player->has_failed = false;
    player->task = PLAY_VALUES;
}
