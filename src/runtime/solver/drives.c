/* Tests whether anything drives a state that has faded.
 *
 * Near zero, the derivative of a state is about d + k x. If d = 0, the small values of x mean
 * something, and may grow again. Otherwise x is small only while larger terms cancel. d is found by
 * evaluating the derivatives with all the faded states next to zero. A drive away from zero does
 * not count for a state that has kept its sign, since it cannot take that through zero. */
#include "runtime/solver/scale_history.h"

/* What is left of a derivative when its state is put next to zero is a drive if it exceeds this
 * share. Less may be the error of an algebraic loop's solution. */
static const double LEAST_DRIVE = 1e-6;

static bool has_faded(const GroupHistory *history, double shared)
{
    return history->size > 0 && !history->is_held &&
           HEADROOM * history->size < lesser(peak_of(history), shared);
}

static bool evaluate(const StateScales *scales, const double *states, double *derivatives)
{
    return solver_probe(scales->integration->solver, scales->eq->time, states, derivatives);
}

/* A group is tested whenever it has faded by another factor of HEADROOM. One that was
 * found driven skips the first test of its next fade, which is mostly a passage through zero. */
static bool is_drive_test_due(StateScales *scales)
{
    bool is_due = false;
    for (uint32_t i = 0; i < scales->groups.count; i++) {
        GroupHistory *history = &scales->histories[i];
        if (has_faded(history, scales->eq->state_scale)) {
            is_due |= HEADROOM * history->size < history->tested_size &&
                      history->tested_size > least_scale_of(scales, history);
        } else {
            history->is_followed = history->ends_at_floor = history->ends_at_deep_floor = false;
            history->tested_size =
                history->was_driven ? lesser(peak_of(history), scales->eq->state_scale) / HEADROOM
                                    : INFINITY;
        }
    }
    return is_due;
}

/* `remainder` is the derivative of a state at TINY_MAGNITUDE from zero, on its own side. What
 * vanishes with the state is far below the square root of that. */
static bool is_driven(const GroupHistory *history, double derivative, double remainder)
{
    bool is_towards_zero = (remainder < 0) == (history->highest > 0);
    return fabs(remainder) >= greater(sqrt(TINY_MAGNITUDE), LEAST_DRIVE * fabs(derivative)) &&
           (has_changed_sign(history) || is_towards_zero);
}

/* Puts the groups that are to be followed next to zero, and rules out those that are driven there.
 * Returns true if that settles it. Where the equations fail, a sign that was kept has to suffice.
 */
static bool rule_out_driven(StateScales *scales, const double *states)
{
    uint32_t count = scales->integration->ode.size;
    for (uint32_t i = 0; i < count; i++)
        scales->point[i] =
            history_of(scales, i)->is_followed ? copysign(TINY_MAGNITUDE, states[i]) : states[i];
    bool is_defined = evaluate(scales, scales->point, scales->other_derivatives);
    bool is_any_out = false, is_any_left = false;
    for (uint32_t i = 0; i < count; i++) {
        GroupHistory *history = history_of(scales, i);
        if (history->is_followed &&
            (is_defined ? is_driven(history, scales->derivatives[i], scales->other_derivatives[i])
                        : has_changed_sign(history))) {
            history->is_followed = false;
            history->was_driven = is_any_out = true;
        }
        is_any_left |= history->is_followed && has_changed_sign(history);
    }
    return !is_any_out || !is_any_left;
}

/* A group that is ruled out may drive others in turn. */
static void test_drives(StateScales *scales, const double *states)
{
    for (uint32_t i = 0; i < scales->groups.count; i++) {
        GroupHistory *history = &scales->histories[i];
        history->is_followed = has_faded(history, scales->eq->state_scale);
        if (history->is_followed) {
            history->tested_size = history->size;
            history->was_driven = false;
        }
    }
    if (!evaluate(scales, states, scales->derivatives))
        memset(scales->derivatives, 0, scales->integration->ode.size * sizeof(double));
    for (int round = 0; round < DRIVE_ROUNDS; round++)
        if (rule_out_driven(scales, states))
            return;
    for (uint32_t i = 0; i < scales->groups.count; i++)
        scales->histories[i].is_followed &= !has_changed_sign(&scales->histories[i]);
}

void drives_review(StateScales *scales, const double *states)
{
    if (!is_drive_test_due(scales))
        return;
    test_drives(scales, states);
    floors_review(scales, states);
}
