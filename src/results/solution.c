/* Adaptive approximation by piecewise polynomials of degree 4.
 *
 * A piece is mapped to -1 <= s <= 1, and is interpolated at the five Chebyshev points
 * s = cos(k pi / 4). Their spacing is irrational, so no periodic signal looks constant at all of
 * them. For a smooth signal of magnitude M, the Chebyshev coefficient c_k shrinks with the k-th
 * power of the piece's length, and the error is far below the last coefficient (Trefethen,
 * Approximation Theory and Approximation Practice, chapter 8). So a piece is accepted if
 *
 *     |c_4| <= e M   and   |c_3| <= e^(3/4) M,
 *
 * where e is a small multiple of the tolerance, and if it meets the rows that are known within it
 * and the probes, which are further rows at times where the caller suspects a narrow feature.
 * Otherwise it is halved. That also closes in on a kink or a jump. An accepted piece is then split
 * at each extremum of a signal.
 *
 * Halving ends after MOST_HALVINGS. A jump spoils only one piece of that length. Where two
 * neighbours are both spoilt, the signal is noise, as in the speed of a body at rest, and errors of
 * that size are accepted from then on.
 *
 * Not handled: a pulse so narrow that it lies between all five points and all these rows. */
#include "results/solution.h"

#include "base/verify.h"
#include "numerics/doubles.h"

enum {
    NODES = 5,
    MOST_HALVINGS = 32,
    SLOPE_INTERVALS = 4 /* the slope is a cubic, and nearly straight in an accepted piece */
};

static const double nodes[NODES] = {-1, -M_SQRT1_2, 0, M_SQRT1_2, 1};

/* The last coefficient overstates the error by about this factor, in a piece that is accepted. */
static const double COEFFICIENT_EXCESS = 16;

/* Noise is random, so its later errors may be a few times those by which it was recognised. */
static const double NOISE_MARGIN = 8;

typedef struct {
    double begin, end;
    const double *values[NODES]; /* each by signal */
} SolutionPiece;

typedef struct {
    const NumberList *columns; /* the times, and then the values of each signal; or NULL */
    uint32_t next;             /* the first row that may lie beyond the solution's last */
} KnownRows;

typedef struct SolutionWork {
    TimeFunction *source;
    KnownRows known_rows, probes;
    NumberList *probe_columns;
    double quartic_limit, cubic_limit;
    double *samples;     /* room for the inner nodes at each depth, and for the two ends */
    WaveformBend *bends; /* by signal, of the latest piece */
    double *errors;      /* likewise; 0 for a signal that is resolved */
    NumberList cuts;     /* the values of s at which the latest piece is split */
    bool follows_unresolved;
} SolutionWork;

Solution *solution_new(Arena *arena, uint32_t signal_count, double tolerance,
                       const NumberList *known_rows)
{
    SolutionWork work = {
        .known_rows.columns = known_rows,
        .probe_columns = ARENA_ARRAY(arena, NumberList, signal_count + 1),
        .quartic_limit = COEFFICIENT_EXCESS * tolerance,
        .cubic_limit = pow(COEFFICIENT_EXCESS * tolerance, 0.75),
        .samples = ARENA_ARRAY(arena, double,
                               ((NODES - 2) * (MOST_HALVINGS + 1) + 2) * (size_t)signal_count),
        .bends = ARENA_ARRAY(arena, WaveformBend, signal_count),
        .errors = ARENA_ARRAY(arena, double, signal_count)};
    Solution solution = {
        arena, tolerance, .signals = ARENA_ARRAY(arena, SolutionSignal, signal_count),
        .signal_count = signal_count, .work = ARENA_COPY(arena, SolutionWork, &work, 1)};
    return ARENA_COPY(arena, Solution, &solution, 1);
}

Waveform solution_waveform(const Solution *solution, uint32_t signal)
{
    const SolutionSignal *chosen = &solution->signals[signal];
    return (Waveform){solution->times.items, chosen->values.items, solution->times.count,
                      chosen->bends.items};
}

static void append(Solution *solution, uint32_t index, double value, WaveformBend bend)
{
    SolutionSignal *signal = &solution->signals[index];
    VEC_PUSH(solution->arena, signal->values, value);
    VEC_PUSH(solution->arena, signal->bends, bend);
}

void solution_add_row(Solution *solution, double time, const double *values)
{
    VEC_PUSH(solution->arena, solution->times, time);
    for (uint32_t i = 0; i < solution->signal_count; i++)
        append(solution, i, values[i], (WaveformBend){0});
}

/* The polynomial of a piece */

/* Returns the bend of the polynomial that has these values at the nodes. */
static WaveformBend bend_through(const double y[NODES])
{
    double mean = (y[0] + y[4]) / 2, half_rise = (y[4] - y[0]) / 2;
    double middle = y[2] - mean;
    return (WaveformBend){middle, M_SQRT2 * (y[3] - y[1]) - 2 * half_rise,
                          2 * ((y[1] - mean) + (y[3] - mean) - middle)};
}

static WaveformArc arc_of(const Solution *solution, const SolutionPiece *piece, uint32_t signal)
{
    return (WaveformArc){piece->values[0][signal], piece->values[NODES - 1][signal],
                         solution->work->bends[signal]};
}

static double time_in(const SolutionPiece *piece, double s)
{
    return s == 1 ? piece->end : piece->begin + (piece->end - piece->begin) * (s + 1) / 2;
}

/* Judging a piece */

static double distance_from(KnownRows *rows, const SolutionPiece *piece, uint32_t signal,
                            WaveformArc arc)
{
    if (!rows->columns)
        return 0;
    const NumberList times = rows->columns[0], values = rows->columns[signal + 1];
    while (rows->next < times.count && times.items[rows->next] <= piece->begin)
        rows->next++;
    double distance = 0, per_time = 2 / (piece->end - piece->begin);
    for (uint32_t i = rows->next; i < times.count && times.items[i] < piece->end; i++) {
        double s = (times.items[i] - piece->begin) * per_time - 1;
        distance = greater(distance, fabs(waveform_arc_value(arc, s) - values.items[i]));
    }
    return distance;
}

/* Finds the signal's bend. Returns its error if that is too large, and else 0. */
static double fit_signal(Solution *solution, const SolutionPiece *piece, uint32_t index)
{
    SolutionWork *work = solution->work;
    SolutionSignal *signal = &solution->signals[index];
    double y[NODES];
    for (int k = 0; k < NODES; k++) {
        y[k] = piece->values[k][index];
        signal->magnitude = greater(signal->magnitude, fabs(y[k]));
    }
    WaveformBend bend = work->bends[index] = bend_through(y);
    double cubic = fabs(bend.linear) / 4;
    WaveformArc arc = arc_of(solution, piece, index);
    double distance = greater(distance_from(&work->known_rows, piece, index, arc),
                              distance_from(&work->probes, piece, index, arc));
    double quartic = greater(fabs(bend.quadratic) / 8, distance);
    bool is_too_large = quartic > work->quartic_limit * signal->magnitude + signal->noise ||
                        cubic > work->cubic_limit * signal->magnitude + signal->noise;
    return is_too_large ? greater(cubic, quartic) : 0;
}

static bool is_resolved(Solution *solution, const SolutionPiece *piece)
{
    bool are_all_resolved = true;
    for (uint32_t i = 0; i < solution->signal_count; i++) {
        solution->work->errors[i] = fit_signal(solution, piece, i);
        are_all_resolved &= solution->work->errors[i] == 0;
    }
    return are_all_resolved;
}

/* Keeping a piece */

static double slope_of(WaveformArc arc, double s)
{
    WaveformBend bend = arc.bend;
    return (arc.last - arc.first) / 2 + (1 - s * s) * (bend.linear + 2 * bend.quadratic * s) -
           2 * s * (bend.constant + s * (bend.linear + s * bend.quadratic));
}

/* This is regula falsi, which suits a slope that is nearly straight. The value changes only with
 * the square of the distance from an extremum, so half of a double's digits suffice for its place.
 */
static double find_extremum(WaveformArc arc, double low, double high)
{
    double low_slope = slope_of(arc, low), high_slope = slope_of(arc, high), place = INFINITY;
    for (int i = 0; i < DBL_MANT_DIG; i++) {
        double earlier = place;
        place = low + (high - low) * (low_slope / (low_slope - high_slope));
        double slope = slope_of(arc, place);
        if (fabs(place - earlier) < sqrt(DBL_EPSILON))
            break;
        if ((slope > 0) == (low_slope > 0)) {
            low = place;
            low_slope = slope;
        } else {
            high = place;
            high_slope = slope;
        }
    }
    return place;
}

static void cut_at_extrema(Solution *solution, WaveformArc arc)
{
    double size = fabs(arc.bend.constant) + fabs(arc.bend.linear) + fabs(arc.bend.quadratic);
    if (!(4 * size > fabs(arc.last - arc.first)) ||
        !differ_beyond_rounding(arc.first, arc.first + size))
        return;
    for (int i = 0; i < SLOPE_INTERVALS; i++) {
        double low = 2.0 * i / SLOPE_INTERVALS - 1, high = low + 2.0 / SLOPE_INTERVALS;
        if ((slope_of(arc, low) > 0) != (slope_of(arc, high) > 0))
            VEC_PUSH(solution->arena, solution->work->cuts, find_extremum(arc, low, high));
    }
}

/* Appends the part of a piece from s = low to s = high. */
static void keep_part(Solution *solution, const SolutionPiece *piece, double low, double high)
{
    VEC_PUSH(solution->arena, solution->times, lesser(piece->end, time_in(piece, high)));
    for (uint32_t i = 0; i < solution->signal_count; i++) {
        WaveformArc arc = arc_of(solution, piece, i);
        if (low == -1 && high == 1) {
            append(solution, i, arc.last, arc.bend);
            continue;
        }
        double y[NODES];
        for (int k = 0; k < NODES; k++)
            y[k] = waveform_arc_value(arc, low + (high - low) * (nodes[k] + 1) / 2);
        append(solution, i, high == 1 ? arc.last : y[NODES - 1], bend_through(y));
    }
}

static void keep_piece(Solution *solution, const SolutionPiece *piece)
{
    NumberList *cuts = &solution->work->cuts;
    cuts->count = 0;
    for (uint32_t i = 0; i < solution->signal_count; i++)
        cut_at_extrema(solution, arc_of(solution, piece, i));
    number_list_sort(*cuts);
    double low = -1;
    VEC_EACH (cut, *cuts) {
        keep_part(solution, piece, low, *cut);
        low = *cut;
    }
    keep_part(solution, piece, low, 1);
}

/* A polynomial through a jump would overshoot, so such a piece becomes a straight line. */
static void keep_unresolved_piece(Solution *solution, const SolutionPiece *piece)
{
    SolutionWork *work = solution->work;
    for (uint32_t i = 0; work->follows_unresolved && i < solution->signal_count; i++)
        solution->signals[i].noise =
            greater(solution->signals[i].noise, NOISE_MARGIN * work->errors[i]);
    solution_add_row(solution, piece->end, piece->values[NODES - 1]);
}

/* Halving */

/* The piece comes with the values at its two ends. */
static void approximate(Solution *solution, SolutionPiece piece, uint32_t depth)
{
    SolutionWork *work = solution->work;
    for (uint32_t k = 1; k < NODES - 1; k++) {
        double *values =
            work->samples + (size_t)solution->signal_count * (1 + (NODES - 2) * depth + k);
        work->source->evaluate(work->source, time_in(&piece, nodes[k]), values);
        piece.values[k] = values;
    }
    double middle = time_in(&piece, 0);
    if (is_resolved(solution, &piece)) {
        keep_piece(solution, &piece);
        work->follows_unresolved = false;
    } else if (depth == MOST_HALVINGS || !differ_beyond_rounding(piece.begin, piece.end)) {
        keep_unresolved_piece(solution, &piece);
        work->follows_unresolved = true;
    } else {
        const double *first = piece.values[0], *centre = piece.values[2], *last = piece.values[4];
        approximate(solution, (SolutionPiece){piece.begin, middle, {first, [4] = centre}},
                    depth + 1);
        approximate(solution, (SolutionPiece){middle, piece.end, {centre, [4] = last}}, depth + 1);
    }
}

static void take_probes(Solution *solution, const double *times, uint32_t count)
{
    SolutionWork *work = solution->work;
    NumberList *columns = work->probe_columns;
    work->probes = (KnownRows){count > 0 ? columns : NULL, 0};
    for (uint32_t i = 0; count > 0 && i <= solution->signal_count; i++)
        columns[i].count = 0;
    for (uint32_t k = 0; k < count; k++) {
        work->source->evaluate(work->source, times[k], work->samples);
        VEC_PUSH(solution->arena, columns[0], times[k]);
        for (uint32_t i = 0; i < solution->signal_count; i++) {
            VEC_PUSH(solution->arena, columns[i + 1], work->samples[i]);
            solution->signals[i].magnitude =
                greater(solution->signals[i].magnitude, fabs(work->samples[i]));
        }
    }
}

void solution_extend(Solution *solution, TimeFunction *source, double end,
                     const double *probe_times, uint32_t probe_count)
{
    assert(solution->times.count > 0 && end >= VEC_LAST(solution->times));
    double begin = VEC_LAST(solution->times);
    if (end == begin)
        return;
    solution->work->source = source;
    take_probes(solution, probe_times, probe_count);
    double *first = solution->work->samples, *last = first + solution->signal_count;
    for (uint32_t i = 0; i < solution->signal_count; i++)
        first[i] = VEC_LAST(solution->signals[i].values);
    source->evaluate(source, end, last);
    approximate(solution, (SolutionPiece){begin, end, {first, [4] = last}}, 0);
}
