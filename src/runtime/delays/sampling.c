/* Controls the spacing of samples as an integrator controls its step size.
 *
 * Every point that the run visits is compared with the extrapolation of the samples so far. If it
 * differs by more than is allowed, it is rejected, and the run visits a nearer one on the same
 * dense output. Otherwise the next spacing is
 *
 *     h_next = SAFETY * h * (allowed / error)^(1 / order).
 *
 * So samples crowd around a kink until it is recorded to the tolerance, whether it comes from
 * max(), from a function or from another delay. A jump that makes no event is closed in on down to
 * the resolution of time.
 *
 * The reader has the opposite problem: an integrator could step over a pulse that lies in the
 * record. So a step ends where the recorded signal next turns back, or after a number of
 * significant changes. */
#include "runtime/delays/sampling.h"

/* In tolerances. Interpolation errs at least eight times less than the extrapolation that is
 * tested. */
static const double ALLOWANCE = 4;

/* Of the states' magnitude, or of 1 if that is less. The front of a signal that passes through a
 * chain of lags rises through dozens of decades, which are not worth following below this. */
static const double LEAST_MAGNITUDE = 1e-12;

static const double SAFETY = 0.8, LEAST_FACTOR = 0.1, MOST_FACTOR = 2;

/* An event may start something fast, so the spacing then begins at this share of what it was. */
static const double SHARE_AFTER_EVENT = 0.01;

/* A signal that is only rounding errors jumps all the time. It is taken for noise once so many
 * jumps have each come within a share of the time since the start. For jumps that are as small as
 * the rounding errors of ordinary quantities, the larger share is enough. */
static const double NOISY_JUMPS = 16;
static const double CLOSE_SHARE = 1e-9, CLOSE_SHARE_IF_TINY = 1e-4, TINY_JUMP = 1e-12;

/* Extrapolation by a cubic can amplify noise this much when the spacing doubles. */
static const double NOISE_GAIN = 256;

enum {
    MOST_SAMPLES_AHEAD = 1024 /* bounds the work of looking ahead for one step */
};

void sampling_archive(Sampling *sampling, Archive *archive)
{
    archive_double(archive, &sampling->last);
    archive_double(archive, &sampling->next);
    archive_double(archive, &sampling->value);
    archive_double(archive, &sampling->spacing);
    archive_double(archive, &sampling->magnitude);
    archive_double(archive, &sampling->noise);
    archive_double(archive, &sampling->jump_time);
    archive_double(archive, &sampling->close_jumps);
}

double sampling_tolerance(const Sampling *sampling, const Equations *eq, double value)
{
    double least = LEAST_MAGNITUDE * lesser(eq->state_peak, 1);
    double magnitude = greater(greater(sampling->magnitude, least), fabs(value));
    return ALLOWANCE * eq->settings.tolerance * magnitude + sampling->noise + TINY_MAGNITUDE;
}

/* What the rounding of time explains at the signal's present slope is no error. */
double sampling_error(const Sampling *sampling, const Equations *eq, SamplePoint point,
                      double deviation)
{
    double elapsed = greater(point.time - sampling->last, point.resolution);
    double rounding =
        NOISE_GAIN * fabs(point.value - sampling->value) * (point.resolution / elapsed);
    return greater(0, deviation - rounding) / sampling_tolerance(sampling, eq, point.value);
}

static double spacing_factor(SamplePoint point)
{
    return point.error > 0 ? greater(SAFETY * pow(point.error, -1.0 / point.order), LEAST_FACTOR)
                           : INFINITY;
}

static void note_jump(Sampling *sampling, const Equations *eq, SamplePoint point)
{
    double size = point.error * sampling_tolerance(sampling, eq, point.value);
    double share =
        size < TINY_JUMP * greater(1, eq->state_peak) ? CLOSE_SHARE_IF_TINY : CLOSE_SHARE;
    bool is_close = point.time - sampling->jump_time <= share * (point.time - eq->settings.start);
    sampling->close_jumps = is_close ? sampling->close_jumps + 1 : 0;
    sampling->jump_time = point.time;
    if (sampling->close_jumps >= NOISY_JUMPS) {
        sampling->noise = NOISE_GAIN * size;
        sampling->close_jumps = 0;
    }
}

/* A signal that has been zero has no magnitude yet. A rejected point tells what will be negligible
 * beside its later values, or its onset would be followed down to the smallest numbers. */
bool sampling_rejects(Sampling *sampling, const Equations *eq, SamplePoint point)
{
    double distance = point.time - eq->time;
    if (!(point.error > 1) || distance <= 2 * point.resolution)
        return false;
    /* This near, a tiny error that is as large as the signal itself counts as a jump too. */
    double size = point.error * sampling_tolerance(sampling, eq, point.value);
    if (distance <= 16 * NOISE_GAIN * point.resolution && size < TINY_JUMP &&
        4 * size > sampling->magnitude)
        note_jump(sampling, eq, point);
    sampling->magnitude = greater(sampling->magnitude, eq->settings.tolerance * fabs(point.value));
    sampling->next = eq->time + greater(spacing_factor(point) * distance, point.resolution);
    return true;
}

/* Half of the spacing is enough, so that many signals come to share their points. A reader that
 * extrapolates sees a small jump at each new sample, which another delay may have to record. Then
 * every point is kept that does not crowd the last, so the jumps shrink with that delay's spacing.
 */
bool sampling_is_due(const Sampling *sampling, double time, bool is_extrapolated)
{
    double elapsed = time - sampling->last;
    return 2 * elapsed >= sampling->next - sampling->last ||
           (is_extrapolated && elapsed >= LEAST_FACTOR * sampling->spacing);
}

static void plan(Sampling *sampling, double time, double value, double spacing, double resolution)
{
    sampling->magnitude = greater(sampling->magnitude, fabs(value));
    sampling->value = value;
    sampling->spacing = time - sampling->last;
    sampling->last = time;
    sampling->next = time + greater(spacing, resolution);
}

/* The growth is bounded from the planned spacing, since the sample may have come early. */
void sampling_advance(Sampling *sampling, SamplePoint point)
{
    double spacing = lesser(spacing_factor(point) * (point.time - sampling->last),
                            MOST_FACTOR * (sampling->next - sampling->last));
    plan(sampling, point.time, point.value, spacing, point.resolution);
}

void sampling_restart(Sampling *sampling, double time, double value, double resolution)
{
    plan(sampling, time, value, SHARE_AFTER_EVENT * (sampling->next - sampling->last), resolution);
}

void sampling_pass_jump(Sampling *sampling, const Equations *eq, SamplePoint point)
{
    note_jump(sampling, eq, point);
    plan(sampling, point.time, point.value, 0, point.resolution);
}

/* Looking ahead */

Lookahead lookahead_start(double value, double tolerance, uint32_t most_changes)
{
    return (Lookahead){.limit = INFINITY,
                       .tolerance = tolerance,
                       .extreme = value,
                       .changes_left = most_changes,
                       .samples_left = MOST_SAMPLES_AHEAD};
}

bool lookahead_add(Lookahead *ahead, double distance, double value)
{
    if (fabs(value - ahead->extreme) > ahead->tolerance) {
        int direction = value > ahead->extreme ? 1 : -1;
        if (direction == -ahead->direction) {
            ahead->limit = (ahead->from + ahead->to) / 2;
            return false;
        }
        ahead->direction = direction;
        ahead->extreme = value;
        ahead->from = distance;
        ahead->changes_left--;
    }
    ahead->to = distance;
    if (ahead->changes_left == 0 || --ahead->samples_left == 0)
        ahead->limit = distance;
    return isinf(ahead->limit);
}
