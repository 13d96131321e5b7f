/* mm_study_fit: nonlinear least squares, with the Levenberg-Marquardt method of MINPACK (More,
 * 1978) as the local method of search.h.
 *
 * The residuals r are the simulated values less the measured ones, and the cost is the sum of their
 * squares. The method knows no bounds, so it moves an angle a for each unknown, and the unknown is
 *
 *     p = low + (high - low) sin^2 a.
 *
 * The Jacobian J = dr/dp comes from central differences of whole runs. Those have the solver's
 * error in them, which is far above rounding, so the step is widened until the change stands out
 * from it.
 *
 * The standard errors are those of the linearised problem, for independent errors of one size. They
 * are the square roots of the diagonal of s^2 (J'J)^-1, where s^2 is the cost divided by the
 * degrees of freedom. A QR factorisation with column pivoting gives that matrix, and shows the rank
 * of J. */
#include "analysis/study/search.h"
#include "numerics/differences.h"

#include <cminpack-1/cminpack.h>
#include <math.h>
#include <string.h>

#define MINPACK_FUNCTIONS(X) X(lmder) X(qrfac) X(covar1) X(enorm)

typedef struct {
    MINPACK_FUNCTIONS(DYNAMIC_MEMBER)
} Minpack;

enum {
    MOST_TRIAL_STEPS = 200 /* a descent that needs more has not converged */
};

/* These are values of MINPACK's arguments `iflag` and `mode`. */
enum {
    WANTS_RESIDUALS = 1,
    WANTS_JACOBIAN = 2,
    SCALES_ARE_GIVEN = 2
};

/* A descent ends when the cost or the angles change by less than this fraction. That is about where
 * the solver's own error takes over. */
static const double CONVERGED = 1e-10;

/* This scales the first trust region. MINPACK's usual 100 would jump over many periods of sin^2. */
static const double FIRST_REGION = 0.5;

/* A central difference begins with FIRST_STEP times the value. The step is widened, up to
 * WIDEST_STEP times the range, until the residuals change by CLEAR_CHANGE times the solver's error.
 */
static const double FIRST_STEP = 1e-4, WIDEST_STEP = 1e-2, CLEAR_CHANGE = 1e4;

/* An unknown is undetermined if the others can mimic its effect to within this fraction. */
static const double DEPENDENT = 1e-4;

/* At a bound dp/da is 0, so the method could not leave it. A descent starts this far from it. */
static const double LEAST_ANGLE = 1e-3;

/* Where a run fails, every residual has this value, so that the method takes its step back. */
static const double FAILED_RESIDUAL = 1e100;

typedef struct {
    BoundedSearch search;
    mm_fit_options options;
    Study study; /* a copy of the client's, which also records the measured signals */
    Minpack minpack;
    uint32_t *columns;    /* for each measurement, the column of its signal in a trial */
    uint32_t value_count; /* of all measurements together, and so of the residuals */
    double data_norm;     /* the Euclidean norm of those values */
} FitCall;

/* The residuals */

/* A residual is NaN where the run has no value. */
static void subtract_measurements(const FitCall *fit, const TrialResult *trial, double *residuals)
{
    const NumberList *times = &trial->columns[0];
    for (size_t k = 0; k < fit->options.measurement_count; k++) {
        const mm_trace *measured = &fit->options.measurements[k];
        Waveform simulated = {times->items, trial->columns[fit->columns[k]].items, times->count,
                              NULL};
        for (size_t i = 0; i < measured->count; i++)
            *residuals++ = waveform_at(simulated, measured->times[i]) - measured->values[i];
    }
}

static double norm(const FitCall *fit, const double *residuals)
{
    return fit->minpack.enorm((int)fit->value_count, residuals);
}

static double sum_of_squares(const BoundedSearch *search, Arena *arena, const TrialResult *trial)
{
    const FitCall *fit = (const FitCall *)search;
    double *residuals = ARENA_ARRAY(arena, double, fit->value_count);
    subtract_measurements(fit, trial, residuals);
    double sum = 0;
    for (uint32_t i = 0; i < fit->value_count; i++)
        sum += residuals[i] * residuals[i];
    return sum;
}

static bool find_residuals(const FitCall *fit, Arena *arena, const double *point, double *residuals)
{
    Arena *scratch = arena_new(arena);
    TrialResult trial = search_trial(&fit->search, scratch, point);
    bool has_all = !trial.failure;
    if (has_all)
        subtract_measurements(fit, &trial, residuals);
    for (uint32_t i = 0; has_all && i < fit->value_count; i++)
        has_all = isfinite(residuals[i]);
    arena_free(scratch);
    return has_all;
}

/* The residuals as a function of one unknown. Its bounds are the edges of the domain. */
typedef struct {
    LineFunction function;
    const FitCall *fit;
    Arena *arena;
    const double *point;
    uint32_t index;
} ResidualLine;

static bool evaluate_on_line(LineFunction *function, double distance, double *residuals)
{
    const ResidualLine *line = (const ResidualLine *)function;
    const mm_factor *unknown = search_unknown(&line->fit->search, line->index);
    double *moved = ARENA_COPY(line->arena, double, line->point, line->fit->study.factors.count);
    moved[line->index] += distance;
    return moved[line->index] >= unknown->low && moved[line->index] <= unknown->high &&
           find_residuals(line->fit, line->arena, moved, residuals);
}

/* Finds one column of J. It is 0 if the runs fail on both sides. */
static void difference_column(const FitCall *fit, Arena *arena, const double *point, uint32_t index,
                              double *derivatives)
{
    const mm_factor *unknown = search_unknown(&fit->search, index);
    ResidualLine line = {{fit->value_count, evaluate_on_line}, fit, arena, point, index};
    double widest = WIDEST_STEP * (unknown->high - unknown->low);
    double enough = CLEAR_CHANGE * fit->study.simulation.tolerance * fit->data_norm;
    double *work = ARENA_ARRAY(arena, double, fit->value_count);
    double step = fmin(widest, FIRST_STEP * fmax(fabs(point[index]), FIRST_STEP * widest));
    while (difference_central(&line.function, step, work, derivatives)) {
        if (step >= widest || 2 * step * norm(fit, derivatives) >= enough)
            return;
        step = fmin(widest, 10 * step);
    }
    memset(derivatives, 0, fit->value_count * sizeof *derivatives);
}

/* The descent */

typedef struct {
    const FitCall *fit;
    Arena *scratch;
    double *point;
} LeastSquaresDescent;

static void set_point(const LeastSquaresDescent *descent, const double *angles)
{
    for (uint32_t i = 0; i < descent->fit->study.factors.count; i++) {
        const mm_factor *unknown = search_unknown(&descent->fit->search, i);
        double value = unknown->low + (unknown->high - unknown->low) * pow(sin(angles[i]), 2);
        descent->point[i] = fmin(value, unknown->high);
    }
}

static int evaluate_for_minpack(void *data, int rows, int count, const double *angles,
                                double *residuals, double *jacobian, int stride, int request)
{
    const LeastSquaresDescent *descent = data;
    const FitCall *fit = descent->fit;
    arena_reset(descent->scratch);
    set_point(descent, angles);
    if (request == WANTS_RESIDUALS &&
        !find_residuals(fit, descent->scratch, descent->point, residuals))
        for (int row = 0; row < rows; row++)
            residuals[row] = FAILED_RESIDUAL;
    for (uint32_t i = 0; request == WANTS_JACOBIAN && i < (uint32_t)count; i++) {
        const mm_factor *unknown = search_unknown(&fit->search, i);
        double *column = jacobian + i * (size_t)stride;
        difference_column(fit, descent->scratch, descent->point, i, column);
        for (int row = 0; row < rows; row++)
            column[row] *= (unknown->high - unknown->low) * sin(2 * angles[i]);
    }
    return 0;
}

static double *new_vector(Arena *arena, size_t count)
{
    return ARENA_ARRAY(arena, double, count);
}

static bool descend(const BoundedSearch *search, Arena *arena, double *point)
{
    const FitCall *fit = (const FitCall *)search;
    size_t rows = fit->value_count, count = fit->study.factors.count;
    double *angles = new_vector(arena, count), *scales = new_vector(arena, count);
    for (size_t i = 0; i < count; i++) {
        const mm_factor *unknown = search_unknown(search, i);
        double angle = asin(sqrt((point[i] - unknown->low) / (unknown->high - unknown->low)));
        angles[i] = fmin(M_PI_2 - LEAST_ANGLE, angle > 0 ? angle : LEAST_ANGLE);
        scales[i] = 1;
    }
    LeastSquaresDescent descent = {fit, arena_new(arena), point};
    int evaluations, jacobians;
    int info = fit->minpack.lmder(
        evaluate_for_minpack, &descent, (int)rows, (int)count, angles, new_vector(arena, rows),
        new_vector(arena, rows * count), (int)rows, CONVERGED, CONVERGED, 0, MOST_TRIAL_STEPS,
        scales, SCALES_ARE_GIVEN, FIRST_REGION, 0, &evaluations, &jacobians,
        ARENA_ARRAY(arena, int, count), new_vector(arena, count), new_vector(arena, count),
        new_vector(arena, count), new_vector(arena, count), new_vector(arena, rows));
    set_point(&descent, angles);
    return info > 0 && evaluations < MOST_TRIAL_STEPS;
}

/* The standard errors */

/* Returns J with each column scaled to the length 1, so that its rank does not depend on units. */
static double *scaled_jacobian(const FitCall *fit, Arena *arena, const double *point,
                               double *lengths)
{
    size_t rows = fit->value_count;
    double *jacobian = new_vector(arena, rows * fit->study.factors.count);
    for (uint32_t i = 0; i < fit->study.factors.count; i++) {
        double *column = jacobian + i * rows;
        difference_column(fit, arena, point, i, column);
        lengths[i] = norm(fit, column);
        for (size_t row = 0; row < rows && lengths[i] > 0; row++)
            column[row] /= lengths[i];
    }
    return jacobian;
}

/* All are NaN if an unknown is undetermined, or if no degree of freedom is left. */
static const double *standard_errors(FitCall *fit, Arena *arena, const double *point, double sum)
{
    size_t rows = fit->value_count, count = fit->study.factors.count;
    double *errors = new_vector(arena, count), *diagonal = new_vector(arena, count);
    double *matrix = scaled_jacobian(fit, arena, point, errors);
    int *pivots = ARENA_ARRAY(arena, int, count);
    fit->minpack.qrfac((int)rows, (int)count, matrix, (int)rows, true, pivots, (int)count, diagonal,
                       new_vector(arena, count), new_vector(arena, count));
    bool has_errors = rows > count;
    for (size_t i = 0; i < count; i++) {
        matrix[i * rows + i] = diagonal[i];
        if (fabs(diagonal[i]) > DEPENDENT)
            continue;
        has_errors = false;
        diag_warning(
            &fit->search.call.diags, (Span){0},
            "the data do not determine '%s': it changes nothing that the other unknowns cannot",
            search_unknown(&fit->search, (size_t)pivots[i] - 1)->name);
    }
    if (has_errors)
        fit->minpack.covar1((int)rows, (int)count, sum, matrix, (int)rows, pivots, 0,
                            new_vector(arena, count));
    for (size_t i = 0; i < count; i++)
        errors[i] = has_errors ? sqrt(matrix[i * rows + i]) / errors[i] : NAN;
    return errors;
}

/* The measurements */

static bool check_measurement(FitCall *fit, const mm_trace *measured)
{
    Call *call = &fit->search.call;
    const mm_experiment *experiment = &fit->study.public.experiment;
    double stop = fit->study.simulation.stop_time ? experiment->stop_time : INFINITY;
    if (!measured->name)
        return call_refuse(call, "a measurement has no name");
    for (size_t i = 0; i < measured->count; i++) {
        double time = measured->times[i];
        if (!isfinite(time) || !isfinite(measured->values[i]))
            return call_refuse(call, "a measurement of '%s' is not finite", measured->name);
        if (time < experiment->start_time || time > stop)
            return call_refuse(call, "'%s' is measured at the time %g, which is outside the run",
                               measured->name, time);
    }
    return study_check_signal(call, &fit->study, measured->name);
}

/* Returns the same reports, with lists that can grow without a change to the original. */
static ReportSet copy_reports(Arena *arena, const ReportSet *reports)
{
    ReportSet copy = {arena, .list = reports->list, .reads_all_times = reports->reads_all_times};
    VEC_EACH (signal, reports->signals)
        VEC_PUSH(arena, copy.signals, *signal);
    VEC_EACH (time, reports->times)
        VEC_PUSH(arena, copy.times, *time);
    return copy;
}

/* Makes each run record the measured signals, at the measured times. Unless the client has given a
 * stop time, the runs end with the last measurement. */
static bool record_measured_signals(FitCall *fit)
{
    Call *call = &fit->search.call;
    Study *study = &fit->study;
    study->reports = copy_reports(call->arena, &study->reports);
    fit->columns = ARENA_ARRAY(call->arena, uint32_t, fit->options.measurement_count);
    double last_time = -INFINITY;
    for (size_t k = 0; k < fit->options.measurement_count; k++) {
        const mm_trace *measured = &fit->options.measurements[k];
        if (!check_measurement(fit, measured))
            return false;
        fit->columns[k] = report_set_column(&study->reports, measured->name);
        for (size_t i = 0; i < measured->count; i++) {
            VEC_PUSH(call->arena, study->reports.times, measured->times[i]);
            last_time = fmax(last_time, measured->times[i]);
            fit->data_norm = hypot(fit->data_norm, measured->values[i]);
            fit->value_count++;
        }
    }
    if (!study->simulation.stop_time)
        study->simulation.stop_time = ARENA_COPY(call->arena, double, &last_time, 1);
    study_choose_columns(study);
    return fit->value_count >= study->factors.count ||
           call_refuse(call, "%u measured value%s cannot determine %u unknown%s", fit->value_count,
                       plural(fit->value_count), study->factors.count,
                       plural(study->factors.count));
}

static void fit_to_measurements(Call *call)
{
    static const char *const names[] = {MINPACK_FUNCTIONS(DYNAMIC_NAME) NULL};
    FitCall *fit = (FitCall *)call;
    if (!call_load_library(call, &(DynamicLibrary){soname_cminpack, names}, &fit->minpack) ||
        !record_measured_signals(fit) || !search_minimize(&fit->search))
        return;
    mm_optimum *optimum = fit->search.optimum;
    diag_report(&call->diags, DIAG_NOTE, (Span){0},
                "the fit misses %u values by %.3g in the root mean square", fit->value_count,
                sqrt(optimum->cost / fit->value_count));
    call_report(call);
    optimum->standard_errors =
        standard_errors(fit, call->arena, optimum->best->values, optimum->cost);
}

mm_status mm_study_fit(mm_study *study, const mm_fit_options *options, mm_optimum **optimum)
{
    FitCall fit = {.search = {.study = &fit.study, .cost = sum_of_squares, .descend = descend},
                   .study = *(const Study *)study};
    call_read_options(&fit.options, sizeof fit.options, options);
    return search_call(&fit.search, fit_to_measurements, optimum);
}
