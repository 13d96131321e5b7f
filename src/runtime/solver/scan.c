/* Finds the narrow features of the equations within a step.
 *
 * An integrator's error control sees only the points at which it evaluates f. A model that is
 * nearly at rest, or moves steadily, lets it take steps that are longer than a pulse, a bump in a
 * table or the period of a source. But a narrow feature cannot come from sums and products of
 * states, which the step resolves. It comes from a few operations, whose arguments are smooth and
 * are in the trace (codegen/trace.h). Comparing the traces of two samples shows whether the
 * interval needs another:
 *
 *   1. A phase moves by more than a radian, or a table or a rounding passes more than one piece.
 *      The interval is bisected.
 *   2. An argument z keeps its sign, although its latest secant would have taken it through zero.
 *      It may have dipped and come back, so it is sampled where the secant reaches zero. A convex
 *      dip, such as that of abs(s - a) or (t - a)^2, lies above its secants' extensions, and so
 *      this cannot pass over it. The secant must hold no turn.
 *   3. Two arguments change their signs, as at the edges of a window. It is sampled between them.
 *      The same is done if the sample before lay just beyond a zero, where nothing shows yet.
 *   4. An argument changes its sign. That may be the middle of a pulse, or cause others to be
 *      evaluated, as the first condition of `a < t and t < b` does. The zero is located, and the
 *      scan goes on from just beyond it. The same is done at each jump of a rounding. A lone
 *      comparison, min or max may be sampled only once, unless its zero may hide that of another.
 *
 * The flows of a library's network are rounding errors while its pumps are off, and change their
 * signs between any two samples. Smooth arguments do that only a few times in a step, unless rule 1
 * applies. So while rules 2 to 4 keep asking for more, they leave out the code of libraries.
 *
 * A carrier may run on long after its amplitude has faded, while the steps grow. Where one step
 * holds thousands of its periods, a few periods are scanned here and there, and only the arguments
 * that do not oscillate are followed in between.
 *
 * Not handled: a feature narrower than the resolution. C code cannot be looked into, so while its
 * arguments change, it is merely sampled evenly. */
#include "runtime/solver/scan.h"

#include "runtime/equations/specialized.h"
#include "runtime/solver/scan_interval.h"

/* Samples are no closer than this share of the step. A divisor is approached less closely, because
 * near a removable singularity, as that of sin(x) / x, the quotient is rounding errors. */
static const double RESOLUTION = 1e-9;
static const double DIVISOR_RESOLUTION = 1e-6;

/* The secant for an argument whose rate is unknown goes over this share of the interval. */
static const double PROBE_SHARE = 1e-3;

/* The one sample at a lone zero lies beyond it by this share of the interval. */
static const double OVERSHOOT = 0.02;

/* Stretches of a phase are skipped only if it has this many radians in the step, and none is longer
 * than this share of the step. */
static const double FAST_PHASE = 1e4;
static const double LONGEST_SKIP = 1. / 16;

/* So many radians are scanned between two skips. An argument is slow if it has kept its direction
 * for half as many intervals as that took. */
static const double BURST = 32;

/* Secants approach a double zero with the ratio 0.62, and a simple one faster. */
static const double CREEPING_RATIO = 0.9;

enum {
    MOST_CREEPING = 6,
    MOST_AIMS = 2,
    MOST_RESOLVED = 3,  /* intervals of the resolution's size in a row; then rates are stale */
    MOST_LOCATING = 12, /* samples for one zero; a smooth argument needs about half of that */
    MOST_SPENT = 64,    /* samples for rules 2 to 4, beyond the allowance of the steps */
    STEP_ALLOWANCE = 1,
    MOST_ENTRIES = 1 << 22
};

typedef VEC(ArgumentMotion) MotionList;

struct Scan {
    Equations *eq;
    TraceCursor *cursor;
    uint32_t room; /* for the entries of one trace */

    Trace recording, left;
    VEC(Trace) stack; /* the first `ahead` are the samples ahead, the nearest last */
    uint32_t ahead;

    MotionList motions, next_motions; /* by entry of `left`, and of the nearest sample ahead */
    IndexList partners;
    double step_size;
    uint32_t spent;       /* of those samples */
    uint32_t locating;    /* samples since a zero was last passed */
    uint32_t resolved;    /* such intervals before `left` */
    uint32_t creeping;    /* aims since a zero or the end of a step was passed */
    double cleared_width; /* of the interval before `left` */
    uint32_t aims;        /* since the scan last moved on */
    uint32_t burst_intervals;
    double burst_radians; /* since the latest skip */
    double skip_start;    /* of the latest skip */
    bool may_skip, spares_lone_switches, needs_probe;
    double zero_time;  /* of the latest one before `left`; or NaN */
    bool is_narrowing; /* towards the zero before `left` */
    bool knows_rates;  /* `motions` still holds after the latest interruption */
};

Scan *scan_new(Equations *eq)
{
    Scan *scan = ARENA_NEW(eq->arena, Scan);
    *scan = (Scan){.eq = eq,

                   .cursor = machine_trace(eq->machine),
                   .room = 64,
                   .recording.time = NAN,
                   .left.time = NAN};
    return scan;
}

bool scan_is_needed(Equations *eq, FunctionId function)
{
    const CompiledMode *mode = eq->mode;
    Arena *scratch = arena_new(eq->arena);
    bool is_needed = program_traces(scratch, mode->program, function);
    VEC_EACH (loop, mode->plan->loops)
        is_needed = is_needed || program_traces(scratch, mode->program, loop->residual);
    arena_free(scratch);
    return is_needed;
}

/* Recording */

void scan_begin_recording(Scan *scan)
{
    VEC_RESERVE(scan->eq->arena, scan->recording.entries, scan->room);
    *scan->cursor = (TraceCursor){scan->recording.entries.items, scan->room};
}

bool scan_end_recording(Scan *scan, double time)
{
    Trace *trace = &scan->recording;
    trace->entries.count = (uint32_t)(scan->cursor->next - trace->entries.items);
    *scan->cursor = (TraceCursor){0};
    bool is_complete = trace->entries.count < scan->room || scan->room >= MOST_ENTRIES;
    trace->time = is_complete ? time : NAN;
    trace->code_version = specialized_version(scan->eq);
    scan->room *= is_complete ? 1 : 4;
    return is_complete;
}

/* A trace of other code has other sites, and so it counts as missing. */
static double time_of(const Scan *scan, const Trace *trace)
{
    return trace->code_version == specialized_version(scan->eq) ? trace->time : NAN;
}

double scan_recorded_time(const Scan *scan)
{
    return time_of(scan, &scan->recording);
}

uint64_t scan_recorded_hash(const Scan *scan)
{
    return hash_bytes((const char *)scan->recording.entries.items,
                      scan->recording.entries.count * sizeof(TraceEntry));
}

/* Moving on */

static void swap_traces(Trace *a, Trace *b)
{
    Trace kept = *a;
    *a = *b;
    *b = kept;
}

static void move_to(Scan *scan, Trace *sample)
{
    MotionList kept = scan->motions;
    scan->motions = scan->next_motions;
    scan->next_motions = kept;
    swap_traces(&scan->left, sample);
    sample->time = NAN;
}

void scan_interrupt(Scan *scan, bool states_have_jumped)
{
    scan->left.time = NAN;
    scan->knows_rates = scan->knows_rates && !states_have_jumped;
}

void scan_start(Scan *scan)
{
    bool keeps_rates = scan->knows_rates;
    Trace *start = &scan->recording;
    const uint32_t *partners =
        keeps_rates ? trace_pairs(scan->eq->arena, &scan->partners, start, &scan->left) : NULL;
    VEC_RESERVE(scan->eq->arena, scan->next_motions, start->entries.count);
    for (uint32_t i = 0; i < start->entries.count; i++) {
        uint32_t partner = keeps_rates ? trace_partner(partners, i) : NO_INDEX;
        scan->next_motions.items[i] = partner == NO_INDEX || scan->motions.items[partner].rate == 0
                                          ? UNKNOWN_MOTION
                                          : scan->motions.items[partner];
    }
    move_to(scan, start);
    scan->ahead = scan->locating = scan->creeping = 0;
    scan->zero_time = scan->skip_start = NAN;
    scan->needs_probe = scan->knows_rates = true;
}

void scan_push(Scan *scan, double step_size)
{
    assert(scan->recording.time > scan->left.time);
    if (scan->ahead == 0 && scan->spent >= STEP_ALLOWANCE)
        scan->spent -= STEP_ALLOWANCE;
    if (scan->ahead == scan->stack.count)
        VEC_PUSH(scan->eq->arena, scan->stack, (Trace){0});
    swap_traces(&scan->recording, &scan->stack.items[scan->ahead++]);
    scan->recording.time = NAN;
    scan->step_size = step_size;
}

void scan_drop_samples_ahead(Scan *scan)
{
    scan->ahead = 0;
}

bool scan_has_samples_ahead(const Scan *scan)
{
    return scan->ahead > 0;
}

void scan_allow_skipping(Scan *scan, bool is_allowed)
{
    scan->may_skip = is_allowed;
    scan->burst_radians = scan->burst_intervals = 0;
    scan->skip_start = NAN;
}

void scan_spare_lone_switches(Scan *scan, bool is_allowed)
{
    scan->spares_lone_switches = is_allowed;
}

double scan_certain_time(const Scan *scan)
{
    return scan->burst_radians < BURST && !isnan(scan->skip_start) ? scan->skip_start
                                                                   : scan->left.time;
}

double scan_time(const Scan *scan)
{
    return time_of(scan, &scan->left);
}

/* The rules */

static double resolution_of(const Scan *scan, double share)
{
    return greater(share * scan->step_size, 16 * rounding_error_of(scan->left.time));
}

static ScanInterval nearest_interval(Scan *scan)
{
    const Trace *right = &scan->stack.items[scan->ahead - 1];
    double resolution = resolution_of(scan, RESOLUTION);
    bool is_resolved = right->time - scan->left.time <= 2 * resolution;
    return (ScanInterval){.arena = scan->eq->arena,
                          .room = &scan->partners,
                          .left = &scan->left,
                          .right = right,
                          .later = scan->ahead > 1 ? right - 1 : NULL,
                          .motions = scan->motions.items,
                          .resolution = resolution,
                          .is_noisy = scan->spent >= MOST_SPENT,
                          .state_scale = scan->eq->state_scale,
                          .since_start = right->time - scan->eq->settings.start,
                          .may_hold_jump =
                              is_resolved &&
                              scan->resolved<MOST_RESOLVED, .follows_kink = scan->resolved> 0};
}

static bool is_lone_switch(const ScanInterval *interval, const ScanFindings *findings)
{
    return findings->has_only_switches && !isfinite(findings->zeros[1]) &&
           findings->first_zero.lead > 0 && !interval_may_hide_zero_before(interval, findings);
}

/* An argument that is almost zero at one end may have come back to zero there, and have its first
 * zero elsewhere. The sign of that is a latest secant that points to another place. */
static bool may_be_other_zero(const ScanFindings *findings)
{
    ArgumentZero zero = findings->first_zero;
    if (zero.lead < 0)
        return zero.share < NEAR_END;
    return zero.share > 1 - OVERSHOOT && zero.lead < (1 - NEAR_END) * findings->width;
}

/* Aims just before the zero, and from there just beyond it. Every fourth sample is a bisection,
 * which bounds the work where the secants are poor. So is one for an argument that has turned. */
static ScanDoubt locate(Scan *scan, const ScanInterval *interval, const ScanFindings *findings)
{
    const ScanDoubt none = {.time = INFINITY};
    ArgumentZero zero = findings->first_zero;
    const SourceSite *divisor =
        zero.entry->site->subject == TRACE_DIVISOR ? zero.entry->site : NULL;
    double resolution = divisor ? resolution_of(scan, DIVISOR_RESOLUTION) : interval->resolution;
    double distance = zero.share * findings->width;
    if (findings->width <= 2 * resolution || scan->locating >= MOST_LOCATING)
        return none;
    bool is_doubtful = may_be_other_zero(findings);
    if (scan->spares_lone_switches && !is_doubtful && is_lone_switch(interval, findings)) {
        if (scan->locating == 0 && zero.share < 1 - 2 * OVERSHOOT) {
            scan->locating++;
            return (ScanDoubt){.time = distance + OVERSHOOT * findings->width};
        }
        if (!interval_may_hide_zero_after(interval, findings))
            return none;
    }
    distance = distance > resolution ? distance - resolution / 2 : 1.5 * resolution;
    bool bisects = ++scan->locating % 4 == 0 || is_doubtful;
    return (ScanDoubt){bisects ? findings->width / 2 : distance, divisor};
}

/* The aims at a smooth argument's zero get shorter. Those at a jump do not, and would creep along.
 * So after a few such aims, each one must go twice as far as the one before. Where they creep back
 * from the right end instead, the interval is at least halved. */
static double keep_moving(Scan *scan, double distance, double width)
{
    if (++scan->aims > MOST_AIMS && distance < width)
        return lesser(distance, width / 2);
    scan->creeping +=
        distance > CREEPING_RATIO * scan->cleared_width && distance < 2 * scan->cleared_width;
    return scan->creeping > MOST_CREEPING ? greater(distance, 2 * scan->cleared_width) : distance;
}

/* Its time is counted from the left end. Between two zeros, the interval is shortened until it ends
 * before the second, and then halved, since that end may be just at the second. */
static ScanDoubt first_doubt(Scan *scan, const ScanInterval *interval, const ScanFindings *findings)
{
    bool is_at_zero = scan->left.time - scan->zero_time < NEAR_END * findings->width;
    bool was_narrowing = scan->is_narrowing;
    scan->is_narrowing = is_at_zero && findings->zeros[0] <= 1;
    if (scan->is_narrowing && !findings->needs_bisection)
        return (ScanDoubt){.time = findings->width * greater(findings->zeros[0] / 2, NEAR_END)};
    if (findings->needs_bisection || was_narrowing)
        return (ScanDoubt){.time = findings->width / 2};
    double share = (findings->zeros[0] + findings->zeros[1]) / 2;
    if (findings->dip < 1)
        share = lesser(share, findings->dip + interval->resolution / findings->width);
    if (findings->has_unknown_rate && scan->needs_probe &&
        PROBE_SHARE * findings->width > 2 * interval->resolution) {
        scan->needs_probe = false;
        share = PROBE_SHARE;
    }
    ScanDoubt located = findings->first_zero.share < share ? locate(scan, interval, findings)
                                                           : (ScanDoubt){.time = INFINITY};
    ScanDoubt doubt =
        isfinite(located.time) ? located : (ScanDoubt){.time = share * findings->width};
    doubt.time = keep_moving(scan, doubt.time, findings->width);
    double zero = findings->first_zero.share;
    bool passes_over_zero = zero >= share && zero * findings->width < doubt.time && zero <= 1;
    return passes_over_zero ? locate(scan, interval, findings) : doubt;
}

static bool may_skip_phase(const Scan *scan, const ScanFindings *findings)
{
    return scan->may_skip && scan->burst_radians >= BURST &&
           findings->phase_change > FAST_PHASE * findings->width / scan->step_size;
}

/* The end of a step is never skipped, so that samples within the step vouch for each skip. */
static bool is_within_skip(const Scan *scan, uint32_t place)
{
    return place > 0 &&
           scan->stack.items[place].time - scan->left.time <= LONGEST_SKIP * scan->step_size;
}

/* The nearest sample stays, since the scan is about to move to it. */
static void drop_samples_within_skip(Scan *scan)
{
    Trace *stack = scan->stack.items;
    for (; scan->ahead > 3 && is_within_skip(scan, scan->ahead - 3); scan->ahead--)
        swap_traces(&stack[scan->ahead - 2], &stack[scan->ahead - 1]);
}

static void note_clear_interval(Scan *scan, const ScanFindings *findings, bool is_resolved,
                                bool is_skipped)
{
    bool has_zero = findings->zeros[0] <= 1;
    if (has_zero) {
        scan->zero_time = scan->left.time + findings->zeros[0] * findings->width;
        scan->needs_probe |= scan->locating > 0;
        scan->locating = 0;
    }
    scan->cleared_width = findings->width;
    scan->aims = 0;
    if (has_zero || scan->ahead == 1)
        scan->creeping = 0;
    scan->resolved = is_resolved ? scan->resolved + 1 : 0;
    if (is_skipped) {
        scan->skip_start = scan->left.time;
        scan->burst_radians = scan->burst_intervals = 0;
    } else if (scan->burst_radians < BURST) {
        scan->burst_intervals++;
        scan->burst_radians += findings->phase_change;
        if (may_skip_phase(scan, findings))
            drop_samples_within_skip(scan);
    }
}

ScanDoubt scan_doubt(Scan *scan)
{
    assert(scan->ahead > 0);
    ScanInterval interval = nearest_interval(scan);
    VEC_RESERVE(scan->eq->arena, scan->next_motions, interval.right->entries.count);
    ScanFindings findings = interval_examine(&interval, scan->next_motions.items);
    bool is_skipped = findings.phase_change > BURST && may_skip_phase(scan, &findings) &&
                      is_within_skip(scan, scan->ahead - 1);
    if (is_skipped) {
        interval.least_steady = scan->burst_intervals / 2;
        findings = interval_examine(&interval, scan->next_motions.items);
    } else {
        findings.needs_bisection |= findings.phase_change > 1;
    }
    bool is_resolved = findings.width <= 2 * interval.resolution;
    ScanDoubt doubt =
        is_resolved ? (ScanDoubt){.time = NAN} : first_doubt(scan, &interval, &findings);
    doubt.time += scan->left.time;
    if (doubt.time > scan->left.time && doubt.time < interval.right->time) {
        scan->spent = findings.needs_bisection ? 0 : scan->spent + (scan->spent < MOST_SPENT);
        return doubt;
    }
    note_clear_interval(scan, &findings, is_resolved, is_skipped);
    const TraceEntry *jump = findings.first_zero.entry;
    bool is_at_divisor = jump && jump->site->subject == TRACE_DIVISOR;
    return (ScanDoubt){NAN, is_at_divisor && scan->step_size <= 2 * interval.resolution ? jump->site
                                                                                        : NULL};
}

void scan_advance(Scan *scan)
{
    move_to(scan, &scan->stack.items[--scan->ahead]);
}

const SourceSite *scan_vanishing_divisor(const Scan *scan, double reach)
{
    uint32_t count = isnan(scan->left.time) ? 0 : scan->left.entries.count;
    for (uint32_t i = 0; i < count; i++) {
        const TraceEntry *entry = &scan->left.entries.items[i];
        if (fabs(entry->value) < reach * fabs(scan->motions.items[i].rate) &&
            entry->site->subject == TRACE_DIVISOR)
            return entry->site;
    }
    return NULL;
}
