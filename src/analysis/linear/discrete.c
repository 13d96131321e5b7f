/* Makes the discrete-time model of a sampled system, by lifting: all that happens within the common
 * period of its clocks becomes one step (Chen and Francis, "Optimal Sampled-Data Control Systems").
 *
 * Let z = (x, m, u) be the states, the memory and the inputs just before the period begins. The
 * inputs are held through it. A matrix Z gives their present values from z, and starts as I. A
 * stage of a tick replaces the rows of m. A time h between two ticks multiplies Z by exp(F h),
 * where F has the rows of der(x) and is zero below them. The outputs are read after the first
 * instant, and at the end the rows of x and m are [A B].
 *
 * Where a counter makes the period, it begins with the tick that does most, which is the one at
 * which the controller acts.
 *
 * Most of the memory is overwritten before it is read, or never changes. That is no state. */
#include "analysis/linear/discrete.h"

#include "analysis/linear/dead_time.h"
#include "analysis/linear/state_space.h"

#include <string.h>

typedef struct {
    Arena *arena;
    size_t states, memory, width; /* the lengths of x, m and z */
    size_t outputs;
    const SampledJacobian *sampled;
    MatrixView z;
    MatrixView first_outputs; /* from z */
    bool cut_is_held;         /* what comes back to the cut changes only at the first instant */
} Lifting;

static MatrixView rows_of(Arena *arena, const double *cells, size_t rows, size_t columns)
{
    MatrixView view = view_new(arena, rows, columns);
    if (rows > 0 && columns > 0)
        memcpy(view.first, cells, rows * columns * sizeof *cells);
    return view;
}

static bool column_is_zero(MatrixView m, size_t column)
{
    for (size_t i = 0; i < m.rows; i++)
        if (*view_entry(m, i, column) != 0)
            return false;
    return true;
}

static bool last_rows_agree(MatrixView a, MatrixView b)
{
    for (size_t j = 0; a.rows > 0 && j < a.columns; j++)
        if (clean_difference(*view_entry(a, a.rows - 1, j), *view_entry(b, b.rows - 1, j)) != 0)
            return false;
    return true;
}

static MatrixView outputs_after(const Lifting *lifting, const SampledStage *stage)
{
    return rows_of(lifting->arena, stage->flow + lifting->states * lifting->width, lifting->outputs,
                   lifting->width);
}

static MatrixView flow_after(const Lifting *lifting, const SampledStage *stage)
{
    MatrixView flow = view_new(lifting->arena, lifting->width, lifting->width);
    memcpy(flow.first, stage->flow, lifting->states * lifting->width * sizeof *flow.first);
    return flow;
}

static bool flow_reads(const Lifting *lifting, size_t column, size_t rows)
{
    VEC_EACH (stage, lifting->sampled->stages)
        if (stage->flow &&
            !column_is_zero((MatrixView){stage->flow, rows, lifting->width, lifting->width},
                            column))
            return true;
    return false;
}

/* Whether a counter switches the continuous equations, as in pulse-width modulation. */
static bool flow_varies(const Lifting *lifting)
{
    const double *last = VEC_LAST(lifting->sampled->stages).flow;
    VEC_EACH (stage, lifting->sampled->stages)
        for (size_t i = 0; stage->flow && i < (lifting->states + lifting->outputs) * lifting->width;
             i++)
            if (clean_difference(stage->flow[i], last[i]) != 0)
                return true;
    return false;
}

static MatrixView identity(const Lifting *lifting)
{
    MatrixView z = view_new(lifting->arena, lifting->width, lifting->width);
    for (size_t i = 0; i < lifting->width; i++)
        *view_entry(z, i, i) = 1;
    return z;
}

static void apply_stage(const Lifting *lifting, const SampledStage *stage, MatrixView z)
{
    if (lifting->memory == 0)
        return;
    Arena *arena = arena_new(lifting->arena);
    MatrixView memory =
        view_product(arena, rows_of(arena, stage->matrix, lifting->memory, lifting->width), z);
    memcpy(view_entry(z, lifting->states, 0), memory.first,
           lifting->memory * lifting->width * sizeof *z.first);
    arena_free(arena);
}

/* Returns Z at the end of the period. To find out whether the last input is read after the first
 * instant, it can be dropped to 0 there. */
static MatrixView follow_period(Lifting *lifting, bool drops_last_input)
{
    Arena *arena = lifting->arena;
    size_t width = lifting->width;
    MatrixView z = identity(lifting);
    bool is_first = true;
    VEC_EACH (stage, lifting->sampled->stages) {
        apply_stage(lifting, stage, z);
        if (stage->duration == 0)
            continue;
        if (is_first && drops_last_input)
            *view_entry(z, width - 1, width - 1) = 0;
        MatrixView output_rows = outputs_after(lifting, stage);
        MatrixView outputs = view_product(arena, output_rows, z);
        if (is_first && !drops_last_input)
            lifting->first_outputs = outputs;
        is_first = false;
        z = view_advance(arena, flow_after(lifting, stage), stage->duration, z);
        if (!drops_last_input)
            lifting->cut_is_held &=
                last_rows_agree(outputs, lifting->first_outputs) &&
                last_rows_agree(view_product(arena, output_rows, z), lifting->first_outputs);
    }
    return z;
}

/* Choosing where the period begins */

/* Counts the entries by which an instant reads the states and the inputs, and the elements of the
 * memory that it overwrites without reading them. */
static size_t work_of_instant(const Lifting *lifting, const SampledStage *stage)
{
    MatrixView z = identity(lifting);
    do
        apply_stage(lifting, stage, z);
    while (stage++->duration == 0);
    size_t work = 0, end = lifting->states + lifting->memory;
    for (size_t j = 0; j < lifting->width; j++) {
        bool is_memory = j >= lifting->states && j < end;
        work += is_memory && column_is_zero(z, j);
        for (size_t i = lifting->states; !is_memory && i < end; i++)
            work += *view_entry(z, i, j) != 0;
    }
    return work;
}

static void begin_with_most_work(const Lifting *lifting, SampledJacobian *sampled)
{
    uint32_t first = 0, count = sampled->stages.count;
    size_t most = 0;
    VEC_EACH (begin, sampled->base_periods) {
        size_t work = work_of_instant(lifting, &sampled->stages.items[*begin]);
        first = work > most ? *begin : first;
        most = work > most ? work : most;
    }
    SampledStage *stages = ARENA_ARRAY(lifting->arena, SampledStage, count);
    for (uint32_t i = 0; i < count; i++)
        stages[i] = sampled->stages.items[(first + i) % count];
    sampled->stages.items = stages;
}

/* Choosing the states */

/* Whether an element of the memory is the same after a period, or 0, whatever the others are. */
static bool is_constant(const Lifting *lifting, const bool *is_dropped, size_t row)
{
    for (size_t j = 0; j < lifting->width; j++) {
        double entry = *view_entry(lifting->z, row, j);
        if (!is_dropped[j] && entry != 0 && !(j == row && entry == 1))
            return false;
    }
    return true;
}

static bool is_unread(const Lifting *lifting, const bool *is_dropped, size_t column)
{
    for (size_t i = 0; i < lifting->states + lifting->memory; i++)
        if (!is_dropped[i] && i != column && *view_entry(lifting->z, i, column) != 0)
            return false;
    return column_is_zero(lifting->first_outputs, column);
}

static void drop_all(const Lifting *lifting, bool *is_dropped,
                     bool (*test)(const Lifting *, const bool *, size_t))
{
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        for (size_t i = lifting->states; i < lifting->states + lifting->memory; i++)
            if (!is_dropped[i] && test(lifting, is_dropped, i))
                has_dropped = is_dropped[i] = true;
    }
}

static bool passes_signal(const Lifting *lifting, const bool *is_dropped)
{
    for (size_t i = lifting->states; i < lifting->states + lifting->memory; i++)
        if (!is_dropped[i] && flow_reads(lifting, i, lifting->states + lifting->outputs))
            return true;
    return false;
}

static void publish(const Lifting *lifting, const bool *is_dropped, ModelJacobian *jacobian)
{
    size_t count = lifting->states + lifting->memory;
    VEC(double) cells = {0};
    for (size_t i = 0; i < count + lifting->outputs; i++)
        for (size_t j = 0; j < lifting->width && (i >= count || !is_dropped[i]); j++)
            if (!is_dropped[j])
                VEC_PUSH(lifting->arena, cells,
                         i < count ? *view_entry(lifting->z, i, j)
                                   : *view_entry(lifting->first_outputs, i - count, j));
    jacobian->matrix = cells.items;
    for (size_t i = 0; i < lifting->memory; i++)
        if (!is_dropped[lifting->states + i])
            VEC_PUSH(lifting->arena, jacobian->states, jacobian->memory.items[i]);
}

/* A loop in discrete time is the true one only if the signal at the cut is a sequence with that
 * period: it is held through the period, or it is read only at its beginning. In the second case,
 * what comes back is the value that is read, and so the one before the tick. */
static bool check_cut(Call *call, Lifting *lifting, const ModelJacobian *jacobian,
                      const bool *is_dropped)
{
    if (lifting->cut_is_held)
        return true;
    MatrixView z = follow_period(lifting, true);
    size_t input = lifting->width - 1, output = lifting->outputs - 1;
    bool is_sampled = !flow_reads(lifting, input, lifting->states);
    for (size_t i = 0; i < lifting->states + lifting->memory; i++)
        is_sampled &= is_dropped[i] || clean_difference(*view_entry(z, i, input),
                                                        *view_entry(lifting->z, i, input)) == 0;
    if (is_sampled) {
        MatrixView before_tick = outputs_after(lifting, &VEC_LAST(jacobian->sampled.stages));
        memcpy(view_entry(lifting->first_outputs, output, 0), view_entry(before_tick, output, 0),
               lifting->width * sizeof *z.first);
        return true;
    }
    call_refuse(call,
                "a sampled loop cannot be opened at '%s', which changes and is read within the "
                "period of %g s",
                VEC_LAST(jacobian->inputs).name, jacobian->sampled.period);
    diag_hint(&call->diags, "open it at a variable that only the slowest clock computes or reads");
    return false;
}

static Lifting lifting_of(Arena *arena, const ModelJacobian *jacobian)
{
    size_t n = jacobian->states.count, memory = jacobian->memory.count;
    return (Lifting){.arena = arena,
                     .states = n,
                     .memory = memory,
                     .width = n + memory + jacobian->inputs.count,
                     .outputs = jacobian->outputs.count,
                     .sampled = &jacobian->sampled,
                     .cut_is_held = true};
}

/* Follows the period, and returns by column of z whether it is constant memory. */
static bool *lift(Lifting *lifting)
{
    lifting->z = follow_period(lifting, false);
    bool *is_dropped = ARENA_ARRAY(lifting->arena, bool, lifting->width);
    drop_all(lifting, is_dropped, is_constant);
    return is_dropped;
}

static bool absorb_delays(Call *call, Arena *arena, ModelJacobian *jacobian)
{
    if (!jacobian->are_delays_bridged)
        return dead_times_absorb(call, arena, jacobian);
    diag_unsupported(&call->diags, (Span){0}, "the steady state of a sampled system with delay()");
    diag_hint(&call->diags, "let the model settle, and choose that moment with --at");
    return false;
}

bool jacobian_discretize(Call *call, Arena *arena, ModelJacobian *jacobian, bool has_loop)
{
    SampledJacobian *sampled = &jacobian->sampled;
    Lifting lifting = lifting_of(arena, jacobian);
    if (sampled->period == 0 || (lifting.memory == 0 && !flow_varies(&lifting))) {
        sampled->period = 0;
        return true;
    }
    if (sampled->base_periods.count > 1)
        begin_with_most_work(&lifting, sampled);
    bool *is_dropped = lift(&lifting);
    if (!passes_signal(&lifting, is_dropped) && !flow_varies(&lifting)) {
        sampled->period = 0;
        return true;
    }
    if (jacobian->delay_times.count > 0) {
        if (!absorb_delays(call, arena, jacobian))
            return false;
        lifting = lifting_of(arena, jacobian);
        is_dropped = lift(&lifting);
    }
    bool *is_no_state = ARENA_COPY(arena, bool, is_dropped, lifting.width);
    drop_all(&lifting, is_no_state, is_unread);
    if (has_loop && !check_cut(call, &lifting, jacobian, is_no_state))
        return false;
    drop_all(&lifting, is_dropped, is_unread); /* the last output may be another one now */
    publish(&lifting, is_dropped, jacobian);
    return true;
}
