/* The command `optimize`, by NLopt's Subplex method: it needs no derivatives, and bears the corners
 * and jumps that limiters and settling times give a cost, and runs that fail. */
#include "cli/messages.h"
#include "cli/study/overlay.h"
#include "cli/study/search.h"

#include <nlopt.h>

/* clang-format off */
#define NLOPT_FUNCTIONS(X)     \
    X(nlopt_create)            \
    X(nlopt_destroy)           \
    X(nlopt_set_min_objective) \
    X(nlopt_set_lower_bounds1) \
    X(nlopt_set_upper_bounds1) \
    X(nlopt_set_initial_step1) \
    X(nlopt_set_xtol_abs1)     \
    X(nlopt_set_maxeval)       \
    X(nlopt_optimize)
/* clang-format on */

typedef struct {
    NLOPT_FUNCTIONS(DYNAMIC_MEMBER)
} Nlopt;

enum {
    MOST_RUNS_PER_UNKNOWN = 500 /* in one descent */
};

/* As shares of each unknown's range. */
static const double FIRST_STEP = 0.1, CONVERGED = 1e-6;

typedef struct {
    Search search;
    Nlopt nlopt;
    double sign; /* of the objective, which is the last report */
    Overlay overlay;
} Optimization;

typedef struct {
    Cleanup cleanup;
    const Optimization *optimization;
    nlopt_opt method;
    Arena *arena;
    double *point;
} Descent;

static double objective(const Search *search, Arena *arena, const Outcome *outcome)
{
    (void)arena;
    uint32_t last = search->study.reports.list.count - 1;
    return ((const Optimization *)search)->sign * outcome->reports[last];
}

/* The method works in the unit cube. */
static void place(const Descent *descent, const double *shares)
{
    const Search *search = &descent->optimization->search;
    for (uint32_t i = 0; i < search->unknowns.count; i++) {
        const Unknown *unknown = &search->unknowns.items[i];
        descent->point[i] = (1 - shares[i]) * unknown->low + shares[i] * unknown->high;
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is NLopt's */
static double answer(unsigned count, const double *shares, double *gradient, void *data)
{
    (void)count;
    (void)gradient;
    const Descent *descent = data;
    place(descent, shares);
    return search_cost(&descent->optimization->search, descent->arena, descent->point);
}

static void release(Cleanup *cleanup)
{
    const Descent *descent = (Descent *)cleanup;
    descent->optimization->nlopt.nlopt_destroy(descent->method);
}

static Descent *descent_new(const Optimization *optimization, Arena *arena)
{
    const Nlopt *nlopt = &optimization->nlopt;
    uint32_t count = optimization->search.unknowns.count;
    Descent *descent = ARENA_NEW(arena, Descent);
    nlopt_opt method = nlopt->nlopt_create(NLOPT_LN_SBPLX, count);
    if (!method)
        arena_exhausted(arena);
    *descent = (Descent){{.release = release}, optimization, method, .arena = arena};
    arena_on_free(arena, &descent->cleanup);
    nlopt->nlopt_set_min_objective(method, answer, descent);
    nlopt->nlopt_set_lower_bounds1(method, 0);
    nlopt->nlopt_set_upper_bounds1(method, 1);
    if (nlopt->nlopt_set_initial_step1(method, FIRST_STEP) < 0 ||
        nlopt->nlopt_set_xtol_abs1(method, CONVERGED) < 0)
        arena_exhausted(arena);
    nlopt->nlopt_set_maxeval(method, (int)(MOST_RUNS_PER_UNKNOWN * count));
    return descent;
}

static bool descend(const Search *search, Arena *arena, double *point)
{
    const Optimization *optimization = (const Optimization *)search;
    double *shares = ARENA_ARRAY(arena, double, search->unknowns.count);
    for (uint32_t i = 0; i < search->unknowns.count; i++) {
        const Unknown *unknown = &search->unknowns.items[i];
        shares[i] = (point[i] - unknown->low) / (unknown->high - unknown->low);
    }
    Descent *descent = descent_new(optimization, arena);
    descent->point = point;
    double least;
    nlopt_result ending = optimization->nlopt.nlopt_optimize(descent->method, shares, &least);
    if (ending == NLOPT_OUT_OF_MEMORY)
        arena_exhausted(arena);
    place(descent, shares);
    return ending > 0 && ending != NLOPT_MAXEVAL_REACHED;
}

static mm_status solve(Optimization *optimization)
{
    Search *search = &optimization->search;
    Study *study = &search->study;
    Arena *arena = study->request->arena;
    const double *point = search_best(search);
    if (!point)
        return MM_RUN_FAILED;
    double *originals = ARENA_ARRAY(arena, double, search->unknowns.count);
    for (uint32_t i = 0; i < search->unknowns.count; i++)
        originals[i] = search->unknowns.items[i].original;
    Outcome best = search_run(search, arena, point), before = search_run(search, arena, originals);

    search_write(search, point, "original", originals);
    for (uint32_t i = 0; i < study->reports.list.count; i++)
        search_write_row(search, study->reports.list.items[i].text, best.reports[i],
                         before.reports[i]);

    overlay_add_run(&optimization->overlay, &best, "optimized", STROKE_LINE);
    overlay_add_run(&optimization->overlay, &before, "original", STROKE_DASHES);
    return overlay_write(&optimization->overlay) ? MM_OK : MM_WRONG_REQUEST;
}

static bool read_objective(Optimization *optimization)
{
    Study *study = &optimization->search.study;
    const OptimizeOptions *options = (const OptimizeOptions *)study->request;
    const char *least = options->minimized, *most = options->maximized;
    if (!least == !most)
        return complain(study->reporter, "as in --minimize 'integral(error^2)'",
                        "`minimo optimize` needs one of --minimize and --maximize");
    optimization->sign = least ? 1 : -1;
    return study_add_report(study, least ? least : most, least ? "--minimize" : "--maximize");
}

mm_status optimize_command(const Request *request, mm_reporter *reporter)
{
    static const char *const names[] = {NLOPT_FUNCTIONS(DYNAMIC_NAME) NULL};
    Optimization optimization = {.search = {objective, .descend = descend}};
    Study *study = &optimization.search.study;
    if (!search_load(&(DynamicLibrary){soname_nlopt, names}, &optimization.nlopt, reporter) ||
        !study_start(study, request, reporter) || !read_objective(&optimization))
        return MM_WRONG_REQUEST;
    mm_status status = search_translate(&optimization.search);
    if (status != MM_OK)
        return status;
    if (!overlay_start(&optimization.overlay, study) || !study_prepare(study))
        return MM_WRONG_REQUEST;
    return study_finish(study, solve(&optimization));
}
