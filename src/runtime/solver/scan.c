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
 *      this cannot pass over it.
 *   3. Two arguments change their signs, as at the edges of a window. It is sampled between them.
 *      The same is done if the sample before lay just beyond a zero, where nothing shows yet.
 *   4. An argument changes its sign. That may be the middle of a pulse, or cause others to be
 *      evaluated, as the first condition of `a < t and t < b` does. The zero is located, and the
 *      scan goes on from just beyond it. The same is done at each jump of a rounding.
 *
 * An argument that is only rounding errors changes its direction all the time, so one that has
 * turned in more than a third of the recent intervals is not heeded. Rule 2 also needs a secant
 * that holds no turn, so the direction must have been kept over the last two intervals.
 *
 * A carrier may run on long after its amplitude has faded, while the steps grow. Where one step
 * holds thousands of its periods, a few periods are scanned here and there, and only the arguments
 * that do not oscillate are followed in between.
 *
 * Not handled: a feature narrower than the resolution. C code cannot be looked into, so while its
 * arguments change, it is merely sampled evenly. */
#include "runtime/solver/scan.h"

/* Samples are no closer than this share of the step. A divisor is approached less closely, because
 * near a removable singularity, as that of sin(x) / x, the quotient is rounding errors. */
static const double RESOLUTION = 1e-9;
static const double DIVISOR_RESOLUTION = 1e-6;

/* The secant for an argument whose rate is unknown goes over this share of the interval. */
static const double PROBE_SHARE = 1e-3;

/* A zero within this share of an interval is near its end. */
static const double NEAR_END = 0.1;

/* C code is sampled this often in the time since the start. */
static const double OPAQUE_SAMPLES = 64;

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
    NOISY_TURNS = 8,
    MOST_RESOLVED =
        3,      /* intervals of the resolution's size in a row, after which rates are stale */
    STEADY = 2, /* intervals in which an argument has kept its direction */
    MOST_LOCATING = 12, /* samples for one zero; a smooth argument needs about half of that */
    MOST_ENTRIES = 1 << 22
};

typedef struct {
    double time;
    VEC(TraceEntry) entries;
} Trace;

typedef struct {
    double rate;     /* of the latest secant; NaN if it is unknown */
    uint32_t steady; /* intervals in which it has kept its direction */
    uint32_t turns;  /* rises by two with each change of direction, and else falls by one */
} ArgumentMotion;
typedef VEC(ArgumentMotion) MotionList;

struct Scan {
    Equations *eq;
    TraceCursor *cursor;
    uint32_t room; /* for the entries of one trace */

    Trace recording, left;
    VEC(Trace) stack; /* the first `ahead` are the samples ahead, the nearest last */
    uint32_t ahead;

    MotionList motions, next_motions; /* by entry of `left`, and of the nearest sample ahead */
    IndexList partners;               /* by entry of that sample: its place in `left` */
    IndexList next_of_site;           /* by entry of `left` */
    double step_size;
    uint32_t locating;    /* samples since a zero was last passed */
    uint32_t resolved;    /* such intervals before `left` */
    uint32_t creeping;    /* aims since a zero or the end of a step was passed */
    double cleared_width; /* of the interval before `left` */
    uint32_t aims;        /* since the scan last moved on */
    uint32_t burst_intervals;
    double burst_radians; /* since the latest skip */
    double skip_start;    /* of the latest skip */
    bool may_skip, needs_probe;
    double zero_time;  /* of the one in the interval before `left`; or NaN */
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
    scan->room *= is_complete ? 1 : 4;
    return is_complete;
}

double scan_recorded_time(const Scan *scan)
{
    return scan->recording.time;
}

uint64_t scan_recorded_hash(const Scan *scan)
{
    return hash_bytes((const char *)scan->recording.entries.items,
                      scan->recording.entries.count * sizeof(TraceEntry));
}

/* Pairing the entries of two traces */

static bool have_same_sites(const Trace *a, const Trace *b)
{
    if (a->entries.count != b->entries.count)
        return false;
    uintptr_t differences = 0;
    for (uint32_t i = 0; i < a->entries.count; i++)
        differences |= (uintptr_t)a->entries.items[i].site ^ (uintptr_t)b->entries.items[i].site;
    return differences == 0;
}

/* Where other branches were taken, the k-th entry of a site is paired with the k-th of that site.
 * Returns NULL if each entry's partner simply has the same place. */
static const uint32_t *find_partners(Scan *scan, const Trace *right)
{
    const Trace *left = &scan->left;
    if (have_same_sites(left, right))
        return NULL;
    Arena *scratch = arena_new(scan->eq->arena);
    Map first_of_site = {0}; /* holds a place plus one, and 0 once they are used up */
    VEC_RESERVE(scan->eq->arena, scan->next_of_site, left->entries.count + 1);
    VEC_RESERVE(scan->eq->arena, scan->partners, right->entries.count + 1);
    for (uint32_t i = left->entries.count; i-- > 0;) {
        uintptr_t site = (uintptr_t)left->entries.items[i].site;
        uint32_t later = map_get(&first_of_site, site);
        scan->next_of_site.items[i] = later == NO_INDEX ? 0 : later;
        map_put(scratch, &first_of_site, site, i + 1);
    }
    for (uint32_t i = 0; i < right->entries.count; i++) {
        uintptr_t site = (uintptr_t)right->entries.items[i].site;
        uint32_t first = map_get(&first_of_site, site);
        scan->partners.items[i] = first == NO_INDEX ? NO_INDEX : first - 1;
        if (scan->partners.items[i] != NO_INDEX)
            map_put(scratch, &first_of_site, site, scan->next_of_site.items[first - 1]);
    }
    arena_free(scratch);
    return scan->partners.items;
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

static const ArgumentMotion UNKNOWN_MOTION = {NAN, STEADY, 0};

void scan_interrupt(Scan *scan, bool states_have_jumped)
{
    scan->left.time = NAN;
    scan->knows_rates = scan->knows_rates && !states_have_jumped;
}

void scan_start(Scan *scan)
{
    bool keeps_rates = scan->knows_rates;
    Trace *start = &scan->recording;
    const uint32_t *partners = keeps_rates ? find_partners(scan, start) : NULL;
    VEC_RESERVE(scan->eq->arena, scan->next_motions, start->entries.count);
    for (uint32_t i = 0; i < start->entries.count; i++) {
        uint32_t partner = !keeps_rates ? NO_INDEX : partners ? partners[i] : i;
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

double scan_certain_time(const Scan *scan)
{
    return scan->burst_radians < BURST && !isnan(scan->skip_start) ? scan->skip_start
                                                                   : scan->left.time;
}

double scan_time(const Scan *scan)
{
    return scan->left.time;
}

/* The rules */

/* A change of sign, at a share of the interval. */
typedef struct {
    double share;
    const SourceSite *site;
} ArgumentZero;

/* What the entries of one interval have shown. A share is infinite where there is none. */
typedef struct {
    double width, resolution;
    double phase_change;   /* the largest */
    uint32_t least_steady; /* of an argument that is heeded */
    bool needs_bisection, has_unknown_rate;
    double dip;
    double zeros[2]; /* the first two that are apart */
    ArgumentZero first_zero;
} ScanFindings;

static double resolution_of(const Scan *scan, double share)
{
    return greater(share * scan->step_size, 16 * rounding_error_of(scan->left.time));
}

/* The secant of the interval before is the better guide once the left end is near the zero. */
static void note_zero(ScanFindings *findings, const SourceSite *site, double left, double change,
                      double rate)
{
    double share = -left / change, extrapolated = -left / (rate * findings->width);
    double *zeros = findings->zeros, apart = findings->resolution / findings->width;
    if (share < zeros[0] - apart)
        zeros[1] = zeros[0];
    else if (share > zeros[0] + apart)
        zeros[1] = lesser(zeros[1], share);
    zeros[0] = lesser(zeros[0], share);
    if (share < NEAR_END && extrapolated >= 0 && extrapolated < 1)
        share = extrapolated;
    if (share < findings->first_zero.share)
        findings->first_zero = (ArgumentZero){share, site};
}

/* An argument that has been constant is set going by another one, which is located first. */
static void examine_sign(ScanFindings *findings, const TraceEntry *entry, double left,
                         ArgumentMotion motion)
{
    TraceKind kind = entry->site->subject;
    double change = entry->value - left, expected = motion.rate * findings->width;
    findings->has_unknown_rate |= isnan(motion.rate);
    if (motion.steady < findings->least_steady || motion.turns > NOISY_TURNS || motion.rate == 0)
        return;
    if ((left < 0) == (entry->value < 0)) {
        bool is_narrow = kind != TRACE_TRANSITION || (fabs(left) > 1 && fabs(expected) > 1);
        if (left * (left + expected) < 0 && is_narrow && motion.steady >= STEADY)
            findings->dip = lesser(findings->dip, -left / expected);
    } else if (kind != TRACE_TRANSITION || fabs(change) > 2) {
        note_zero(findings, entry->site, left, change, motion.rate);
    }
}

static void examine(const Scan *scan, ScanFindings *findings, const TraceEntry *entry, double left,
                    ArgumentMotion motion)
{
    double right = entry->value;
    switch ((TraceKind)entry->site->subject) {
    case TRACE_PHASE:
        findings->phase_change = greater(findings->phase_change, fabs(right - left));
        break;
    case TRACE_PIECE:
        findings->needs_bisection |= fabs(right - left) > 1;
        break;
    case TRACE_ROUNDING:
        findings->needs_bisection |= fabs(floor(right) - floor(left)) > 1;
        if (floor(right) != floor(left) && motion.steady >= STEADY)
            note_zero(findings, entry->site, left - floor(greater(left, right)), right - left,
                      motion.rate);
        break;
    case TRACE_OPAQUE:
        findings->needs_bisection |= OPAQUE_SAMPLES * findings->width >
                                     scan->left.time + findings->width - scan->eq->settings.start;
        break;
    default:
        examine_sign(findings, entry, left, motion);
    }
}

/* An interval of the resolution's size may hold a jump, so it says nothing of rates. */
static ArgumentMotion next_motion(ArgumentMotion motion, double rate, bool is_resolved)
{
    if (is_resolved)
        return motion.rate == 0 && rate != 0 ? UNKNOWN_MOTION : motion;
    bool has_turned = (rate < 0) != (motion.rate < 0) || (rate > 0) != (motion.rate > 0);
    uint32_t turns =
        has_turned && !isnan(motion.rate) ? motion.turns + 2 : motion.turns - (motion.turns > 0);
    return (ArgumentMotion){
        rate, rate * motion.rate < 0 ? 1 : motion.steady + (motion.steady < UINT32_MAX),
        turns < 2 * NOISY_TURNS ? turns : 2 * NOISY_TURNS};
}

static ScanFindings examine_interval(Scan *scan, const Trace *right, uint32_t least_steady)
{
    const uint32_t *partners = find_partners(scan, right);
    ScanFindings findings = {.width = right->time - scan->left.time,
                             .resolution = resolution_of(scan, RESOLUTION),
                             .least_steady = least_steady,
                             .dip = INFINITY,
                             .zeros = {INFINITY, INFINITY},
                             .first_zero.share = INFINITY};
    bool is_resolved = findings.width <= 2 * findings.resolution && scan->resolved < MOST_RESOLVED;
    double per_time = 1 / findings.width;
    VEC_RESERVE(scan->eq->arena, scan->next_motions, right->entries.count);
    for (uint32_t i = 0; i < right->entries.count; i++) {
        const TraceEntry *entry = &right->entries.items[i];
        uint32_t partner = partners ? partners[i] : i;
        double left = partner == NO_INDEX ? NAN : scan->left.entries.items[partner].value;
        double change = entry->value - left;
        if (!isfinite(change)) {
            scan->next_motions.items[i] = UNKNOWN_MOTION;
            continue;
        }
        ArgumentMotion motion = scan->motions.items[partner];
        scan->next_motions.items[i] = next_motion(motion, change * per_time, is_resolved);
        if (change != 0 || motion.rate != 0)
            examine(scan, &findings, entry, left, motion);
    }
    return findings;
}

/* Aims just before the zero, and from there just beyond it. Every fourth sample is a bisection,
 * which bounds the work where the secants are poor. */
static ScanDoubt locate(Scan *scan, const ScanFindings *findings, ArgumentZero zero)
{
    bool is_divisor = zero.site->subject == TRACE_DIVISOR;
    double resolution = is_divisor ? resolution_of(scan, DIVISOR_RESOLUTION) : findings->resolution;
    double distance = zero.share * findings->width;
    if (findings->width <= 2 * resolution || scan->locating >= MOST_LOCATING)
        return (ScanDoubt){.time = INFINITY};
    distance = distance > resolution ? distance - resolution / 2 : 1.5 * resolution;
    bool bisects = ++scan->locating % 4 == 0;
    return (ScanDoubt){bisects ? findings->width / 2 : distance, is_divisor ? zero.site : NULL};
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

/* Its time is counted from the left end. Between two zeros, the interval is halved until it ends
 * before the second, and then once more, since that end may be just at the second. */
static ScanDoubt first_doubt(Scan *scan, const ScanFindings *findings)
{
    bool is_at_zero = scan->left.time - scan->zero_time < NEAR_END * findings->width;
    bool was_narrowing = scan->is_narrowing;
    scan->is_narrowing = is_at_zero && findings->zeros[0] <= 1;
    if (findings->needs_bisection || scan->is_narrowing || was_narrowing)
        return (ScanDoubt){.time = findings->width / 2};
    double share = (findings->zeros[0] + findings->zeros[1]) / 2;
    if (findings->dip < 1)
        share = lesser(share, findings->dip + findings->resolution / findings->width);
    if (findings->has_unknown_rate && scan->needs_probe &&
        PROBE_SHARE * findings->width > 2 * findings->resolution) {
        scan->needs_probe = false;
        share = PROBE_SHARE;
    }
    ArgumentZero zero = findings->first_zero;
    ScanDoubt located =
        zero.share < share ? locate(scan, findings, zero) : (ScanDoubt){.time = INFINITY};
    ScanDoubt doubt =
        isfinite(located.time) ? located : (ScanDoubt){.time = share * findings->width};
    doubt.time = keep_moving(scan, doubt.time, findings->width);
    return doubt;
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

static void note_clear_interval(Scan *scan, const ScanFindings *findings, bool is_skipped)
{
    bool has_zero = findings->zeros[0] <= 1;
    scan->zero_time = has_zero ? scan->left.time + findings->zeros[0] * findings->width : NAN;
    if (has_zero) {
        scan->needs_probe |= scan->locating > 0;
        scan->locating = 0;
    }
    scan->cleared_width = findings->width;
    scan->aims = 0;
    if (has_zero || scan->ahead == 1)
        scan->creeping = 0;
    scan->resolved = findings->width <= 2 * findings->resolution ? scan->resolved + 1 : 0;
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
    const Trace *right = &scan->stack.items[scan->ahead - 1];
    ScanFindings findings = examine_interval(scan, right, 0);
    bool is_skipped = findings.phase_change > BURST && may_skip_phase(scan, &findings) &&
                      is_within_skip(scan, scan->ahead - 1);
    if (is_skipped)
        findings = examine_interval(scan, right, scan->burst_intervals / 2);
    else
        findings.needs_bisection |= findings.phase_change > 1;
    ScanDoubt doubt = {.time = NAN};
    if (findings.width > 2 * findings.resolution)
        doubt = first_doubt(scan, &findings);
    doubt.time += scan->left.time;
    if (doubt.time > scan->left.time && doubt.time < right->time)
        return doubt;
    note_clear_interval(scan, &findings, is_skipped);
    const SourceSite *jump = findings.first_zero.site;
    bool is_unresolved = scan->step_size <= 2 * findings.resolution;
    return (ScanDoubt){NAN, is_unresolved && jump && jump->subject == TRACE_DIVISOR ? jump : NULL};
}

void scan_advance(Scan *scan)
{
    move_to(scan, &scan->stack.items[--scan->ahead]);
}

const SourceSite *scan_vanishing_divisor(const Scan *scan, double reach)
{
    for (uint32_t i = 0; !isnan(scan->left.time) && i < scan->left.entries.count; i++) {
        const TraceEntry *entry = &scan->left.entries.items[i];
        if (entry->site->subject == TRACE_DIVISOR &&
            fabs(entry->value) < reach * fabs(scan->motions.items[i].rate))
            return entry->site;
    }
    return NULL;
}
