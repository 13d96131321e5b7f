/* What the user is told of contacts, sliding modes and Zeno points. */
#include "runtime/contact/surface.h"

#include "ir/print.h"
#include "runtime/equations/failure.h"

static const char *relation_text(Equations *eq, uint32_t crossing)
{
    arena_reset(eq->scratch);
    return expr_excerpt(eq->scratch, eq->mode->plan->ir, crossing_of(eq, crossing)->written);
}

static void note_active(Contacts *contacts, const Surface *surface)
{
    Equations *eq = contacts->eq;
    Span span = crossing_of(eq, surface->crossing)->span;
    if (!equations_is_new_place(eq, &contacts->noted, span))
        return;
    diag_report(eq->diags, DIAG_NOTE, span,
                surface->is_switching
                    ? "'%s' chatters at time %.9g: the model goes on sliding along its "
                      "surface, on a mix of both sides, until one lets go"
                    : "the impacts of '%s' pile up at time %.9g, a Zeno point: the model "
                      "rests on that surface until something lifts it off",
                relation_text(eq, surface->crossing), eq->time);
}

static void warn_of_feedbacks(Contacts *contacts, const Surface *contact)
{
    Equations *eq = contacts->eq;
    const Plan *plan = eq->mode->plan;
    VEC_EACH (feedback, plan->derivative_readers.feedbacks) {
        if (contact->reaction.items[feedback->state] == 0 ||
            !equations_is_new_place(eq, &contacts->noted, feedback->span))
            continue;
        diag_warning(eq->diags, feedback->span,
                     "from time %.9g on, this reads %s as it would be without the contact that the "
                     "model rests on",
                     eq->time, message_name(eq, plan->states.items[feedback->state].derivative));
        diag_hint(eq->diags, "a reaction reaches only what no state or event depends on: "
                             "model the contact as a stiff spring and damper instead");
    }
}

static const char *why_no_rest(ImpactKind impact)
{
    if (impact == IMPACT_IRREGULAR)
        return "the model cannot rest there, since the jump does not vanish with the speed of the "
               "impact";
    if (impact == IMPACT_ELASTIC)
        return "the model cannot rest there, since its impacts lose no speed";
    return impact == IMPACT_DAMPED ? "the next bounce is too small to resolve"
                                   : "they are no impacts that the model could come to rest from";
}

bool fail_at_impacts(Contacts *contacts, uint32_t crossing, ImpactKind impact)
{
    Equations *eq = contacts->eq;
    fail_run(eq, crossing_of(eq, crossing)->span,
             "the events of '%s' pile up at time %.9g, a Zeno point: %s",
             relation_text(eq, crossing), eq->time, why_no_rest(impact));
    diag_hint(eq->diags,
              impact == IMPACT_DAMPED
                  ? "with --zeno rest, the model comes to rest there and the run goes on"
                  : "let the model come to rest, with a Boolean that turns the motion off once "
                    "the events are close enough; or stop the run before this time");
    return false;
}

static void hint_at_smoothing(Equations *eq)
{
    diag_hint(eq->diags, "give the switch two thresholds, or replace the jump by a steep but "
                         "smooth function such as tanh");
}

static bool fail_at_chattering(Contacts *contacts, uint32_t crossing)
{
    Equations *eq = contacts->eq;
    const Surface *surface = contacts->by_crossing[crossing];
    bool can_slide = surface && surface->phase == SURFACE_SLIDING;
    fail_run(eq, crossing_of(eq, crossing)->span,
             "'%s' is chattering at time %.9g, a Zeno point: each of its values at once brings "
             "about the other%s",
             relation_text(eq, crossing), eq->time,
             can_slide ? "" : ", and sliding is defined only for a switch within the equations");
    if (can_slide)
        diag_hint(eq->diags, "with --zeno rest, the model goes on sliding along its surface");
    else
        hint_at_smoothing(eq);
    return false;
}

bool fail_at_coupling(Contacts *contacts, uint32_t crossing)
{
    Equations *eq = contacts->eq;
    fail_run(eq, crossing_of(eq, crossing)->span,
             "'%s' is chattering at time %.9g, a Zeno point, together with another relation, and "
             "their effects do not add up: sliding on surfaces that are coupled so is not defined",
             relation_text(eq, crossing), eq->time);
    hint_at_smoothing(eq);
    VEC_EACH (surface, contacts->active)
        if ((*surface)->is_switching && (*surface)->crossing != crossing)
            diag_note(eq->diags, crossing_of(eq, (*surface)->crossing)->span, "'%s' is sliding too",
                      relation_text(eq, (*surface)->crossing));
    return false;
}

void contacts_fail_at_zeno_point(Contacts *contacts, ZenoFinding finding)
{
    Equations *eq = contacts->eq;
    assert(finding.kind != ZENO_NONE);
    if (finding.kind == ZENO_TIME_EVENTS) {
        fail_run(eq, eq->executable->model->span,
                 "time events pile up at time %.9g, a Zeno point: the run cannot get past it",
                 eq->time);
        diag_hint(eq->diags, "keep the time from one event to the next above some least value");
        return;
    }
    const Surface *surface = contacts->by_crossing[finding.crossing];
    bool has_reason = finding.kind == ZENO_IMPACTS && surface && surface->impact != IMPACT_DAMPED;
    if (finding.kind == ZENO_CHATTERING)
        fail_at_chattering(contacts, finding.crossing);
    else
        fail_at_impacts(contacts, finding.crossing, has_reason ? surface->impact : IMPACT_NONE);
}

static bool log_change(Equations *eq, const Surface *surface, const char *kind)
{
    return !eq->sink->event || equations_log(eq, kind, crossing_of(eq, surface->crossing)->owner,
                                             relation_text(eq, surface->crossing));
}

bool report_change(Contacts *contacts, Surface *surface)
{
    Equations *eq = contacts->eq;
    if (surface->is_announced == surface_is_active(surface))
        return true;
    surface->is_announced = surface_is_active(surface);
    if (!surface->is_announced)
        return log_change(eq, surface, "release");
    if (eq->settings.stops_at_zeno)
        return surface->is_switching ? fail_at_chattering(contacts, surface->crossing)
                                     : fail_at_impacts(contacts, surface->crossing, IMPACT_DAMPED);
    note_active(contacts, surface);
    if (!surface->is_switching)
        warn_of_feedbacks(contacts, surface);
    return log_change(eq, surface, surface->is_switching ? "sliding" : "contact");
}

bool contacts_refuse(Contacts *contacts, const char *request)
{
    Equations *eq = contacts->eq;
    SurfaceList held = contacts->active.count > 0 ? contacts->active : dormant_surfaces(contacts);
    if (held.count == 0)
        return false;
    const Surface *surface = held.items[0];
    diag_unsupported(
        eq->diags, crossing_of(eq, surface->crossing)->span, "%s of a model that %s '%s'", request,
        surface->is_switching ? "slides along the surface of" : "rests on the surface of",
        relation_text(eq, surface->crossing));
    diag_hint(eq->diags,
              "choose an earlier moment with --at, or write the constraint as an equation");
    eq->status = RUN_FAILED;
    return true;
}
