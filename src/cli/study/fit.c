/* The command `fit`: least squares by MINPACK's Levenberg-Marquardt method. That knows no bounds,
 * so it moves angles, and an unknown is low + (high - low) sin^2 of its angle. */

#include "cli/messages.h"
#include "cli/study/measured.h"
#include "cli/study/overlay.h"
#include "cli/study/search.h"

#include <cminpack-1/cminpack.h>

#define MINPACK_FUNCTIONS(X) X(lmder) X(qrfac) X(covar1) X(enorm)

typedef struct {
    MINPACK_FUNCTIONS(DYNAMIC_MEMBER)
} Minpack;

enum {
    MOST_TRIAL_STEPS = 200
};

/* Of the misfit and of the angles, relative: about where the solver's own error takes over. */
static const double CONVERGED = 1e-10;

/* Central differences begin with this share of a value, and widen up to the share of its range
 * until the residuals change by this many tolerances of the data, and so by more than noise. */
static const double FIRST_STEP = 1e-4, WIDEST_STEP = 1e-2, CLEAR_CHANGE = 1e4;

/* An unknown is undetermined if others can mimic its effect to within this share. */
static const double DEPENDENT = 1e-4;

/* An angle at a bound could not leave it, so a descent starts this far from it. */
static const double LEAST_ANGLE = 1e-3;

/* Makes the method take back a step to where the run fails. */
static const double FAILED_RESIDUAL = 1e100;

typedef struct {
    Search search;
    Minpack minpack;
    Measured measured;
    double data_norm;
    Overlay overlay;
} Fit;

static double norm(const Fit *fit, const double *residuals)
{
    return fit->minpack.enorm((int)fit->measured.count, residuals);
}

static double misfit(const Search *search, Arena *arena, const Outcome *outcome)
{
    const Fit *fit = (const Fit *)search;
    double *residuals = ARENA_ARRAY(arena, double, fit->measured.count);
    measured_residuals(&fit->measured, outcome, residuals);
    double sum = 0;
    for (uint32_t i = 0; i < fit->measured.count; i++)
        sum += residuals[i] * residuals[i];
    return sum;
}

static bool find_residuals(const Fit *fit, Arena *arena, const double *point, double *residuals)
{
    Arena *scratch = arena_new(arena);
    Outcome outcome = search_run(&fit->search, scratch, point);
    bool has_all = !outcome.failure;
    if (has_all)
        measured_residuals(&fit->measured, &outcome, residuals);
    for (uint32_t i = 0; has_all && i < fit->measured.count; i++)
        has_all = isfinite(residuals[i]);
    arena_free(scratch);
    return has_all;
}

/* The residuals with one unknown moved, and its value there. Where the run fails it stays put. */
static double probe(const Fit *fit, Arena *arena, const double *point, uint32_t which, double step,
                    double *residuals)
{
    const Unknown *unknown = &fit->search.unknowns.items[which];
    double *moved = ARENA_COPY(arena, double, point, fit->search.unknowns.count);
    moved[which] = fmin(unknown->high, fmax(unknown->low, point[which] + step));
    if (find_residuals(fit, arena, moved, residuals))
        return moved[which];
    find_residuals(fit, arena, point, residuals);
    return point[which];
}

static void differentiate(const Fit *fit, Arena *arena, const double *point, uint32_t which,
                          double *slopes)
{
    const Unknown *unknown = &fit->search.unknowns.items[which];
    uint32_t count = fit->measured.count;
    double widest = WIDEST_STEP * (unknown->high - unknown->low);
    double enough = CLEAR_CHANGE * fit->search.study.settings.tolerance * fit->data_norm;
    double *below = ARENA_ARRAY(arena, double, count);
    double step = fmin(widest, FIRST_STEP * fmax(fabs(point[which]), FIRST_STEP * widest)), width;
    for (;;) {
        width = probe(fit, arena, point, which, step, slopes) -
                probe(fit, arena, point, which, -step, below);
        for (uint32_t i = 0; i < count; i++)
            slopes[i] -= below[i];
        if (step >= widest || norm(fit, slopes) >= enough)
            break;
        step = fmin(widest, 10 * step);
    }
    for (uint32_t i = 0; i < count; i++)
        slopes[i] = width > 0 ? slopes[i] / width : 0;
}

/* ---- The descent */

typedef struct {
    const Fit *fit;
    Arena *scratch;
    double *point;
} Descent;

static void place(const Descent *descent, const double *angles)
{
    for (uint32_t i = 0; i < descent->fit->search.unknowns.count; i++) {
        const Unknown *unknown = &descent->fit->search.unknowns.items[i];
        double value = unknown->low + (unknown->high - unknown->low) * pow(sin(angles[i]), 2);
        descent->point[i] = fmin(value, unknown->high);
    }
}

static int answer(void *data, int rows, int count, const double *angles, double *residuals,
                  double *jacobian, int stride, int request)
{
    const Descent *descent = data;
    const Fit *fit = descent->fit;
    arena_reset(descent->scratch);
    place(descent, angles);
    if (request == 1 && !find_residuals(fit, descent->scratch, descent->point, residuals))
        for (int row = 0; row < rows; row++)
            residuals[row] = FAILED_RESIDUAL;
    for (uint32_t i = 0; request == 2 && i < (uint32_t)count; i++) {
        const Unknown *unknown = &fit->search.unknowns.items[i];
        double *column = jacobian + i * (size_t)stride;
        differentiate(fit, descent->scratch, descent->point, i, column);
        for (int row = 0; row < rows; row++)
            column[row] *= (unknown->high - unknown->low) * sin(2 * angles[i]);
    }
    return 0;
}

static double *numbers(Arena *arena, size_t count)
{
    return ARENA_ARRAY(arena, double, count);
}

static bool descend(const Search *search, Arena *arena, double *point)
{
    const Fit *fit = (const Fit *)search;
    size_t rows = fit->measured.count, count = search->unknowns.count;
    double *angles = numbers(arena, count), *scales = numbers(arena, count);
    for (size_t i = 0; i < count; i++) {
        const Unknown *unknown = &search->unknowns.items[i];
        double angle = asin(sqrt((point[i] - unknown->low) / (unknown->high - unknown->low)));
        angles[i] = fmin(M_PI_2 - LEAST_ANGLE, angle > 0 ? angle : LEAST_ANGLE);
        scales[i] = 1;
    }
    Descent descent = {fit, arena_new(arena), point};
    int evaluations, jacobians;
    int ending = fit->minpack.lmder(
        answer, &descent, (int)rows, (int)count, angles, numbers(arena, rows),
        numbers(arena, rows * count), (int)rows, CONVERGED, CONVERGED, 0, MOST_TRIAL_STEPS, scales,
        2, 0.5, 0, &evaluations, &jacobians, ARENA_ARRAY(arena, int, count), numbers(arena, count),
        numbers(arena, count), numbers(arena, count), numbers(arena, count), numbers(arena, rows));
    place(&descent, angles);
    return ending > 0 && evaluations < MOST_TRIAL_STEPS;
}

/* ---- The result */

/* Its columns have length 1, so that its rank does not depend on units. */
static double *scaled_jacobian(const Fit *fit, Arena *arena, const double *point, double *lengths)
{
    size_t rows = fit->measured.count;
    double *jacobian = numbers(arena, rows * fit->search.unknowns.count);
    for (uint32_t i = 0; i < fit->search.unknowns.count; i++) {
        double *column = jacobian + i * rows;
        differentiate(fit, arena, point, i, column);
        lengths[i] = norm(fit, column);
        for (size_t row = 0; row < rows && lengths[i] > 0; row++)
            column[row] /= lengths[i];
    }
    return jacobian;
}

/* The roots of the diagonal of s^2 (J'J)^-1, where s^2 is the misfit per degree of freedom. NaN
 * where there are none. */
static const double *standard_errors(const Fit *fit, Arena *arena, const double *point, double sum)
{
    const Study *study = &fit->search.study;
    size_t rows = fit->measured.count, count = fit->search.unknowns.count;
    double *errors = numbers(arena, count), *diagonal = numbers(arena, count);
    double *matrix = scaled_jacobian(fit, arena, point, errors);
    int *pivots = ARENA_ARRAY(arena, int, count);
    fit->minpack.qrfac((int)rows, (int)count, matrix, (int)rows, true, pivots, (int)count, diagonal,
                       numbers(arena, count), numbers(arena, count));
    bool has_errors = rows > count;
    for (size_t i = 0; i < count; i++) {
        matrix[i * rows + i] = diagonal[i];
        if (fabs(diagonal[i]) > DEPENDENT)
            continue;
        has_errors = false;
        advise(study->reporter, MM_WARNING,
               "the data do not determine '%s': it changes nothing that the other unknowns cannot",
               study->varied.items[pivots[i] - 1].name);
    }
    if (has_errors)
        fit->minpack.covar1((int)rows, (int)count, sum, matrix, (int)rows, pivots, 0,
                            numbers(arena, count));
    for (size_t i = 0; i < count; i++)
        errors[i] = has_errors ? sqrt(matrix[i * rows + i]) / errors[i] : NAN;
    return errors;
}

static mm_status solve(Fit *fit)
{
    Study *study = &fit->search.study;
    Arena *arena = study->request->arena;
    const double *point = search_best(&fit->search);
    if (!point)
        return MM_RUN_FAILED;
    Outcome outcome = search_run(&fit->search, arena, point);
    double sum = misfit(&fit->search, arena, &outcome);
    advise(study->reporter, MM_NOTE, "the fit misses %u values by %.3g in the root mean square",
           fit->measured.count, sqrt(sum / fit->measured.count));
    search_write(&fit->search, point, "standard_error", standard_errors(fit, arena, point, sum));

    overlay_add_run(&fit->overlay, &outcome, "fitted", STROKE_LINE);
    VEC_EACH (signal, fit->measured.signals)
        overlay_add_points(
            &fit->overlay, signal->column,
            (Waveform){signal->times.items, signal->values.items, signal->times.count}, "measured");
    return overlay_write(&fit->overlay) ? MM_OK : MM_WRONG_REQUEST;
}

static bool read_data(Fit *fit)
{
    Study *study = &fit->search.study;
    Measured *measured = &fit->measured;
    if (!measured_read(measured, study, ((const FitOptions *)study->request)->data_path))
        return false;
    if (measured->count < study->varied.count)
        return complain(study->reporter, NULL, "%u measured value%s cannot determine %u unknown%s",
                        measured->count, plural(measured->count), study->varied.count,
                        plural(study->varied.count));
    if (!study->settings.stop_time)
        study->settings.stop_time = &measured->last_time;
    VEC_EACH (signal, measured->signals)
        VEC_EACH (value, signal->values)
            fit->data_norm = hypot(fit->data_norm, *value);
    return true;
}

mm_status fit_command(const Request *request, mm_reporter *reporter)
{
    static const char *const names[] = {MINPACK_FUNCTIONS(DYNAMIC_NAME) NULL};
    Fit fit = {.search = {misfit, .descend = descend}};
    Study *study = &fit.search.study;
    if (!((const FitOptions *)request)->data_path) {
        complain(reporter, "add --data FILE.csv", "there are no measurements to fit");
        return MM_WRONG_REQUEST;
    }
    if (!search_load(&(DynamicLibrary){soname_cminpack, names}, &fit.minpack, reporter) ||
        !study_start(study, request, reporter))
        return MM_WRONG_REQUEST;
    mm_status status = search_translate(&fit.search);
    if (status != MM_OK)
        return status;
    if (!read_data(&fit) || !overlay_start(&fit.overlay, study) || !study_prepare(study))
        return MM_WRONG_REQUEST;
    return study_finish(study, solve(&fit));
}
