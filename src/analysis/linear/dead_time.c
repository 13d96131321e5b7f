/* A delay in a sampled system has an exact model with finitely many states in two cases (Astrom and
 * Wittenmark, "Computer-Controlled Systems", chapter 2):
 *
 *   - Its input is held between the ticks. That is then *captured* after each tick, and *released*
 *     the delay time T later.
 *   - No derivative reads its result, so that only its values at the ticks matter. The input is
 * then captured T before each tick, and released at the tick.
 *
 * Each instant of the period P gets a shift register of about T / P elements. A capture shifts the
 * input into it, and a release copies its last element to the delay's result, which becomes a part
 * of the memory too. Captures and releases are further stages of the period. */
#include "analysis/linear/dead_time.h"

#include "analysis/linear/state_space.h"
#include "base/verify.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_REGISTER_ELEMENTS = 500 /* all matrices are dense */
};

/* Times count as equal within this fraction of the period. */
static const double SAME_TIME = 1e-9;

/* The order of what happens at one time. A jump that comes out of a delay at a tick is not in the
 * left limits, but the rest of the event sees it. */
typedef enum {
    CAPTURE_BEFORE_TICK,
    RELEASE_BEFORE_TICK,
    LEFT_LIMITS,
    RELEASE_AT_TICK,
    REST_OF_TICK,
    CAPTURE_AFTER_TICK,
    RELEASE_AFTER_TICK
} StagePhase;

typedef struct {
    double time;
    StagePhase phase;
    uint32_t order;          /* among those of one time and phase */
    const SampledStage *old; /* or NULL for a capture or a release, which has the following */
    uint32_t delay;
    size_t first, last; /* the elements of its register, counted from the first of all registers */
} TimedStage;

typedef struct {
    Arena *arena;
    ModelJacobian *jacobian;
    double period;
    size_t states, memory, delays, width; /* as they were */
    NumberList instants;
    VEC(TimedStage) stages;
    QuantityList registers;
} DeadTimes;

static bool is_capture(StagePhase phase)
{
    return phase == CAPTURE_BEFORE_TICK || phase == CAPTURE_AFTER_TICK;
}

/* The two cases */

static bool flows_have(const DeadTimes *times, size_t row, size_t rows, size_t column,
                       size_t columns)
{
    VEC_EACH (stage, times->jacobian->sampled.stages)
        for (size_t k = 0; stage->flow && k < rows * columns; k++)
            if (stage->flow[(row + k / columns) * times->width + column + k % columns] != 0)
                return true;
    return false;
}

static bool feeds_delay(const DeadTimes *times, uint32_t delay)
{
    return flows_have(times, times->states, times->delays, times->states + times->memory + delay,
                      1);
}

static bool has_held_input(const DeadTimes *times, uint32_t delay)
{
    size_t row = times->states + delay;
    return !flows_have(times, row, 1, 0, times->states) &&
           !flows_have(times, row, 1, times->states + times->memory, times->delays);
}

static bool is_only_sampled(const DeadTimes *times, uint32_t delay)
{
    return !flows_have(times, 0, times->states, times->states + times->memory + delay, 1) &&
           !feeds_delay(times, delay);
}

/* The stages in time */

static void add_stage(DeadTimes *times, TimedStage stage)
{
    stage.order = times->stages.count;
    VEC_PUSH(times->arena, times->stages, stage);
}

static void list_ticks(DeadTimes *times)
{
    double time = 0;
    bool is_first = true;
    VEC_EACH (stage, times->jacobian->sampled.stages) {
        if (is_first)
            VEC_PUSH(times->arena, times->instants, time);
        add_stage(times, (TimedStage){time, is_first ? LEFT_LIMITS : REST_OF_TICK, .old = stage});
        time += stage->duration;
        is_first = stage->duration > 0;
    }
}

/* What comes before the first tick is done at the end of the period. */
static double time_in_period(const DeadTimes *times, double time, StagePhase phase)
{
    VEC_EACH (instant, times->instants)
        if (fabs(remainder(time - *instant, times->period)) <= SAME_TIME * times->period)
            return *instant == 0 && phase < LEFT_LIMITS ? times->period : *instant;
    return time - times->period * floor(time / times->period);
}

/* The register is shifted by each capture that comes before the release of an earlier one. */
static double register_length(const DeadTimes *times, uint32_t delay, bool is_held)
{
    double periods = times->jacobian->delay_times.items[delay] / times->period;
    return fmax(1, floor(is_held ? periods - SAME_TIME : periods + SAME_TIME) + 1);
}

static void add_register(DeadTimes *times, uint32_t delay, double instant, bool is_held)
{
    const ModelJacobian *jacobian = times->jacobian;
    double time = jacobian->delay_times.items[delay];
    mm_quantity input = jacobian->outputs.items[delay];
    TimedStage stage = {.delay = delay, .first = times->registers.count};
    stage.last = stage.first + (size_t)register_length(times, delay, is_held) - 1;
    for (size_t i = stage.first; i <= stage.last; i++)
        VEC_PUSH(
            times->arena, times->registers,
            (mm_quantity){text_format(times->arena, "delay(%s, %g)[%zu]", input.name, time, i + 1),
                          input.value});
    stage.phase = is_held ? CAPTURE_AFTER_TICK : CAPTURE_BEFORE_TICK;
    stage.time = time_in_period(times, is_held ? instant : instant - time, stage.phase);
    add_stage(times, stage);
    stage.phase = !is_held                            ? RELEASE_BEFORE_TICK
                  : time <= SAME_TIME * times->period ? RELEASE_AFTER_TICK
                                                      : RELEASE_AT_TICK;
    stage.time = time_in_period(times, is_held ? instant + time : instant, stage.phase);
    add_stage(times, stage);
}

static bool add_registers(Call *call, DeadTimes *times, uint32_t delay)
{
    const char *name = times->jacobian->outputs.items[delay].name;
    bool is_held = has_held_input(times, delay);
    if (!is_held && !is_only_sampled(times, delay)) {
        diag_unsupported(&call->diags, (Span){0},
                         "the linearisation of a sampled system in which the delay of '%s' stands "
                         "between two continuous parts",
                         name);
        diag_hint(&call->diags, "delay the held signal, or the one that is sampled");
        return false;
    }
    if (times->registers.count + times->instants.count * register_length(times, delay, is_held) >
        MOST_REGISTER_ELEMENTS) {
        diag_unsupported(&call->diags, (Span){0},
                         "the linearisation of delays by more than %d ticks, as that of '%s',",
                         MOST_REGISTER_ELEMENTS, name);
        return false;
    }
    VEC_EACH (instant, times->instants)
        add_register(times, delay, *instant, is_held);
    return true;
}

static int compare_stages(const void *left, const void *right)
{
    const TimedStage *a = left, *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->phase != b->phase ? (int)a->phase - (int)b->phase : (int)a->order - (int)b->order;
}

/* The new matrices. The results of the delays follow the old memory, and then come the registers.
 */

static size_t first_register(const DeadTimes *times)
{
    return times->states + times->memory + times->delays;
}

static void copy_row(const DeadTimes *times, double *to, const double *from)
{
    size_t kept = first_register(times);
    memset(to, 0, (times->width + times->registers.count) * sizeof *to);
    memcpy(to, from, kept * sizeof *to);
    memcpy(to + kept + times->registers.count, from + kept, (times->width - kept) * sizeof *to);
}

static void copy_element(const DeadTimes *times, MatrixView m, size_t to, size_t from)
{
    *view_entry(m, to - times->states, to) = 0;
    *view_entry(m, to - times->states, from) = 1;
}

static double *stage_matrix(const DeadTimes *times, const TimedStage *stage, const double *flow)
{
    size_t n = times->states, added = times->registers.count, base = first_register(times);
    MatrixView m = view_new(times->arena, base - n + added, times->width + added);
    for (size_t i = 0; i < m.rows; i++)
        *view_entry(m, i, n + i) = 1;
    if (stage->old) {
        for (size_t i = 0; i < times->memory; i++)
            copy_row(times, view_entry(m, i, 0), stage->old->matrix + i * times->width);
    } else if (is_capture(stage->phase)) {
        copy_row(times, view_entry(m, base - n + stage->first, 0),
                 flow + (n + stage->delay) * times->width);
        for (size_t i = base + stage->first; i < base + stage->last; i++)
            copy_element(times, m, i + 1, i);
    } else {
        copy_element(times, m, n + times->memory + stage->delay, base + stage->last);
    }
    return m.first;
}

static double *flow_matrix(const DeadTimes *times, const double *flow)
{
    size_t n = times->states, rows = n + times->jacobian->outputs.count - times->delays;
    MatrixView m = view_new(times->arena, rows + 1, times->width + times->registers.count);
    for (size_t i = 0; i < rows; i++)
        copy_row(times, view_entry(m, i, 0), flow + (i < n ? i : i + times->delays) * times->width);
    return m.first;
}

static void replace_stages(const DeadTimes *times)
{
    SampledJacobian *sampled = &times->jacobian->sampled;
    const double *flow = VEC_LAST(sampled->stages).flow;
    double *new_flow = flow_matrix(times, flow);
    SampledStage *stages = ARENA_ARRAY(times->arena, SampledStage, times->stages.count);
    for (uint32_t i = 0; i < times->stages.count; i++) {
        const TimedStage *stage = &times->stages.items[i];
        double end = i + 1 < times->stages.count ? stage[1].time : times->period;
        if (stage->old && stage->old->flow) {
            flow = stage->old->flow;
            new_flow = flow_matrix(times, flow);
        }
        stages[i] = (SampledStage){stage_matrix(times, stage, flow), end - stage->time, new_flow};
    }
    sampled->stages.items = stages;
    sampled->stages.count = sampled->stages.capacity = times->stages.count;
}

static void rename_quantities(const DeadTimes *times)
{
    ModelJacobian *jacobian = times->jacobian;
    for (uint32_t i = 0; i < times->delays; i++) {
        mm_quantity input = jacobian->outputs.items[i];
        input.name =
            text_format(times->arena, "delay(%s, %g)", input.name, jacobian->delay_times.items[i]);
        VEC_PUSH(times->arena, jacobian->memory, input);
    }
    VEC_EACH (element, times->registers)
        VEC_PUSH(times->arena, jacobian->memory, *element);
    jacobian_drop_delay_ports(jacobian);
    jacobian->delay_times.count = 0;
}

bool dead_times_absorb(Call *call, Arena *arena, ModelJacobian *jacobian)
{
    size_t states = jacobian->states.count, memory = jacobian->memory.count;
    DeadTimes times = {arena,
                       jacobian,
                       jacobian->sampled.period,
                       states,
                       memory,
                       jacobian->delay_times.count,
                       .width = states + memory + jacobian->inputs.count};
    list_ticks(&times);
    for (uint32_t delay = 0; delay < times.delays; delay++)
        if (!add_registers(call, &times, delay))
            return false;
    assert(times.stages.count > 0);
    qsort(times.stages.items, times.stages.count, sizeof(TimedStage), compare_stages);
    replace_stages(&times);
    rename_quantities(&times);
    return true;
}
