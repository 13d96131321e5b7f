#include "ir/print.h"
#include "runtime/failure.h"
#include "runtime/zeno/surface.h"

static const char *relation_text(Run *run, uint32_t crossing)
{
    arena_reset(run->scratch);
    return expr_excerpt(run->scratch, run->stage->plan->ir, crossing_of(run, crossing)->written);
}

static void note_hold(Run *run, const Surface *hold)
{
    Span span = crossing_of(run, hold->crossing)->span;
    if (!run_is_new_place(run, &run->zeno->noted, span))
        return;
    diag_report(run->diags, DIAG_NOTE, span,
                hold->is_relay
                    ? "'%s' chatters at time %.9g: the model goes on sliding along its "
                      "surface, on a mix of both sides, until one lets go"
                    : "the impacts of '%s' pile up at time %.9g, a Zeno point: the model "
                      "rests on that surface until something lifts it off",
                relation_text(run, hold->crossing), run->time);
}

static void warn_of_feedbacks(Run *run, const Surface *contact)
{
    const Plan *plan = run->stage->plan;
    VEC_EACH (feedback, plan->derivative_readers.feedbacks) {
        if (contact->push.items[feedback->state] == 0 ||
            !run_is_new_place(run, &run->zeno->noted, feedback->span))
            continue;
        diag_warning(run->diags, feedback->span,
                     "from time %.9g on, this reads %s as it would be without the contact that the "
                     "model rests on",
                     run->time, run_name_at(run, plan->states.items[feedback->state].derivative));
        diag_hint(run->diags, "a reaction reaches only what no state or event depends on: "
                              "model the contact as a stiff spring and damper instead");
    }
}

static bool log_change(Run *run, const Surface *surface, const char *kind)
{
    return !run->sink->event || run_log(run, kind, crossing_of(run, surface->crossing)->owner,
                                        relation_text(run, surface->crossing));
}

bool report_change(Run *run, Surface *surface)
{
    if (surface->is_announced == surface_holds(surface))
        return true;
    surface->is_announced = surface_holds(surface);
    if (!surface->is_announced)
        return log_change(run, surface, "release");
    if (run->settings.stops_at_zeno)
        return surface->is_relay ? stop_at_chatter(run, surface->crossing)
                                 : stop_at_bounces(run, surface->crossing, JUMP_DAMPED);
    note_hold(run, surface);
    if (!surface->is_relay)
        warn_of_feedbacks(run, surface);
    return log_change(run, surface, surface->is_relay ? "sliding" : "contact");
}

static const char *why_no_rest(JumpKind jump)
{
    if (jump == JUMP_IRREGULAR)
        return "the model cannot rest there, since the jump does not vanish with the speed of the "
               "impact";
    if (jump == JUMP_ELASTIC)
        return "the model cannot rest there, since its impacts lose no speed";
    return jump == JUMP_DAMPED ? "the next bounce is too small to resolve"
                               : "they are no impacts that the model could come to rest from";
}

bool stop_at_bounces(Run *run, uint32_t crossing, JumpKind jump)
{
    run_fail(run, crossing_of(run, crossing)->span,
             "the events of '%s' pile up at time %.9g, a Zeno point: %s",
             relation_text(run, crossing), run->time, why_no_rest(jump));
    diag_hint(run->diags,
              jump == JUMP_DAMPED
                  ? "with --zeno rest, the model comes to rest there and the run goes on"
                  : "let the model come to rest, with a Boolean that turns the motion off once "
                    "the events are close enough; or stop the run before this time");
    return false;
}

static void hint_at_smoothing(Run *run)
{
    diag_hint(run->diags, "give the switch two thresholds, or replace the jump by a steep but "
                          "smooth function such as tanh");
}

bool stop_at_chatter(Run *run, uint32_t crossing)
{
    const Surface *surface = run->zeno->by_crossing[crossing];
    bool can_slide = surface && surface->phase == PHASE_SLIDING;
    run_fail(run, crossing_of(run, crossing)->span,
             "'%s' is chattering at time %.9g, a Zeno point: each of its values at once brings "
             "about the other%s",
             relation_text(run, crossing), run->time,
             can_slide ? "" : ", and sliding is defined only for a switch within the equations");
    if (can_slide)
        diag_hint(run->diags, "with --zeno rest, the model goes on sliding along its surface");
    else
        hint_at_smoothing(run);
    return false;
}

bool stop_at_coupling(Run *run, uint32_t crossing)
{
    run_fail(run, crossing_of(run, crossing)->span,
             "'%s' is chattering at time %.9g, a Zeno point, together with a relation that acts on "
             "the same variables: sliding on coupled surfaces is not defined",
             relation_text(run, crossing), run->time);
    hint_at_smoothing(run);
    VEC_EACH (hold, run->zeno->holds)
        if ((*hold)->is_relay && (*hold)->crossing != crossing)
            diag_note(run->diags, crossing_of(run, (*hold)->crossing)->span, "'%s' is sliding too",
                      relation_text(run, (*hold)->crossing));
    return false;
}

bool zeno_refuse_hold(Run *run, const char *request)
{
    if (!run->is_held)
        return false;
    const Surface *hold = run->zeno->holds.items[0];
    diag_unsupported(run->diags, crossing_of(run, hold->crossing)->span,
                     "%s of a model that %s '%s'", request,
                     hold->is_relay ? "slides along the surface of" : "rests on the surface of",
                     relation_text(run, hold->crossing));
    diag_hint(run->diags,
              "choose an earlier moment with --at, or write the constraint as an equation");
    run->status = RUN_FAILED;
    return true;
}
