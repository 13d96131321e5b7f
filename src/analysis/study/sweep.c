/* mm_study_sweep: enumerates the cases of a sweep, and runs them on the thread pool.
 *
 * The cases are a full factorial design: each row of the columns, with each point of the grid that
 * the lists and ranges span, with each Monte Carlo sample. The number of a case is read as a number
 * of mixed radix, whose last digit is the sample, and whose first is the row. So any case can be
 * made from its number alone, on any thread or machine.
 *
 * For the same reason there is no random number generator with a state. A draw is a hash of the
 * seed, the factor's name and the sample's number, and no thread or further factor changes it. */
#include "analysis/study/pool.h"
#include "analysis/study/study.h"

#include <math.h>

enum {
    KEPT_DIGITS = 14,        /* of a range's values; the digits after them hold rounding errors */
    LARGEST_EXACT_POWER = 22 /* of ten, in a double */
};

/* The values of one factor */

/* The value is rounded, so that 0.1:0.1:1 holds 0.3, and not 0.30000000000000004. */
static double range_value(const mm_factor *range, size_t index)
{
    double offset = (double)index * range->step, value = range->first + offset;
    double decimals = KEPT_DIGITS - floor(log10(fmax(fabs(range->first), fabs(offset))));
    if (index == 0 || decimals < 0 || decimals > LARGEST_EXACT_POWER)
        return value;
    double power = pow(10, decimals);
    return round(value * power) / power + 0.0; /* adding 0 turns -0 into 0 */
}

/* This is the output function of SplitMix64 (Steele, Lea and Flood, 2014). */
static uint64_t mix_bits(uint64_t bits)
{
    bits += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* Returns a number strictly between 0 and 1, so that its logarithm is finite. */
static double unit_uniform(uint64_t bits)
{
    return ((double)(bits >> 12) + 0.5) * 0x1p-52;
}

/* A normal draw is made from two uniform ones, by the Box-Muller transform. */
static double draw(const mm_factor *factor, uint64_t seed, size_t sample)
{
    uint64_t bits = mix_bits(seed);
    for (const char *letter = factor->name; *letter; letter++)
        bits = mix_bits(bits ^ (unsigned char)*letter);
    bits = mix_bits(bits ^ mix_bits(sample));
    double uniform = unit_uniform(bits);
    if (factor->kind == MM_FACTOR_UNIFORM)
        return factor->low + (factor->high - factor->low) * uniform;
    double normal = sqrt(-2 * log(uniform)) * cos(2 * M_PI * unit_uniform(mix_bits(bits)));
    return factor->mean + factor->deviation * normal;
}

/* Cases */

static bool is_on_grid(const mm_factor *factor)
{
    return factor->kind == MM_FACTOR_LIST || factor->kind == MM_FACTOR_RANGE;
}

double sweep_count_cases(const Study *study)
{
    double rows = 1, points = 1;
    VEC_EACH (factor, study->factors) {
        if (factor->given.kind == MM_FACTOR_COLUMN)
            rows = (double)factor->given.count;
        else if (is_on_grid(&factor->given))
            points *= (double)factor->given.count;
    }
    return rows * points * (double)study->samples;
}

CaseValues sweep_case(Arena *arena, const Study *study, size_t index)
{
    uint32_t count = study->factors.count;
    size_t *digits = ARENA_ARRAY(arena, size_t, count);
    size_t sample = index % study->samples, row = index / study->samples;
    for (uint32_t i = count; i-- > 0;) {
        const mm_factor *factor = &study->factors.items[i].given;
        if (is_on_grid(factor)) {
            digits[i] = row % factor->count;
            row /= factor->count;
        }
    }

    double *numbers = ARENA_ARRAY(arena, double, count);
    const char **texts = ARENA_ARRAY(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        const mm_factor *factor = &study->factors.items[i].given;
        size_t at = factor->kind == MM_FACTOR_COLUMN ? row : digits[i];
        if (factor->numbers)
            numbers[i] = factor->numbers[at];
        else if (factor->kind == MM_FACTOR_RANGE)
            numbers[i] = range_value(factor, at);
        else
            numbers[i] = draw(factor, study->seed, sample);
        texts[i] = factor->texts ? factor->texts[at] : NULL;
    }
    return (CaseValues){numbers, texts};
}

/* Running them */

typedef struct {
    Call call;
    PoolBatch batch;
    const Study *study;
    size_t first, end;
    mm_case_sink *sink;
} SweepCall;

typedef struct {
    PoolJob job;
    mm_case result;
} SweepJob;

static void run_case(const PoolBatch *batch, PoolJob *job)
{
    const Study *study = OWNER_OF(batch, SweepCall, batch)->study;
    CaseValues values = sweep_case(job->arena, study, job->index);
    TrialResult trial = trial_run(job->arena, study, values);
    mm_case *result = &((SweepJob *)job)->result;
    *result = trial_publish(job->arena, study, values, &trial);
    result->index = job->index;
}

static bool deliver_case(PoolBatch *batch, const PoolJob *job)
{
    SweepCall *sweep = OWNER_OF(batch, SweepCall, batch);
    if (*sweep->study->is_interrupted ||
        !sweep->sink->take(sweep->sink, &((const SweepJob *)job)->result))
        sweep->call.status = MM_INTERRUPTED;
    return sweep->call.status == MM_OK;
}

static void run_cases(Call *call)
{
    SweepCall *sweep = (SweepCall *)call;
    size_t count = sweep->study->public.case_count;
    if (count == 0)
        call_refuse(call, "a sweep needs values, and the factors of this study are unknowns");
    else if (sweep->first > sweep->end || sweep->end > count)
        call_refuse(call, "the study has %zu case%s, so it has none from %zu to before %zu", count,
                    plural(count), sweep->first, sweep->end);
    else
        pool_run(call->arena, &sweep->batch, sweep->first, sweep->end, sweep->study->threads);
}

mm_status mm_study_sweep(mm_study *study, size_t first, size_t end, mm_case_sink *sink)
{
    SweepCall sweep = {.batch = {sizeof(SweepJob), run_case, deliver_case},
                       .study = (const Study *)study,
                       .first = first,
                       .end = end,
                       .sink = sink};
    mm_status status = study_call(sweep.study, &sweep.call, run_cases);
    if (status == MM_OK)
        arena_free(sweep.call.arena);
    return status;
}
