/* Bodies that are placed on a surface, at the start or by a change of structure.
 *
 * The relation of such a body may be true from the first, and then it cannot turn true to cause an
 * impact. A when-clause would let the body fall through its floor. A transition, which needs no
 * change, would be taken even though the body is on its way up. The rule for both is that the body
 * has an impact if, and only if, it moves into the surface. */
#include "runtime/contact/surface.h"

/* A start value that is meant to lie on a surface misses it by less. */
static const double PLACED = 1e-12;

/* A chart may have had its impact already, and now wait for the body to leave. */
void placed_watch(Contacts *contacts)
{
    VEC_EACH (crossing, contacts->eq->active->crossings) {
        const Surface *known = contacts->by_crossing[*crossing];
        double resolution = greater(PLACED, known ? known->resolution : 0);
        if (fabs(crossing_value(contacts->eq, *crossing)) <= resolution &&
            relation_is_free(contacts, *crossing) && !(known && known->phase) &&
            impact_is_possible(contacts, *crossing)) {
            flight_from_surface(contacts, *crossing);
            contacts->by_crossing[*crossing]->is_successor |=
                contacts->model->charts && !relation_value(contacts->eq, *crossing);
        }
    }
}

static bool is_true_on_its_surface(const Contacts *contacts, uint32_t crossing)
{
    return fabs(crossing_value(contacts->eq, crossing)) <= PLACED &&
           relation_value(contacts->eq, crossing) && !crossing_state(contacts, crossing)->forced;
}

/* Whether the body moves away from a surface that would stop it the other way. */
static bool is_leaving(Contacts *contacts, Surface *surface)
{
    const Sensitivities *sensitivities = sensitivities_of(contacts->eq);
    surface->gap = surface_gap(contacts, surface);
    if (!forces_find_velocities(contacts))
        return false;
    surface->velocity = surface_entry(contacts, surface, sensitivities->velocities);
    return surface->velocity > 0 && resting_examine(contacts, surface) &&
           impact_stops_approach(surface);
}

bool placed_let_go(StartReview *review)
{
    Contacts *contacts = OWNER_OF(review, Contacts, start_review);
    bool has_forced = false;
    if (!contacts->eq->mode->plan->has_reinits)
        return false;
    surfaces_drop_departed(contacts);
    VEC_EACH (crossing, contacts->eq->active->crossings) {
        const Surface *known = contacts->by_crossing[*crossing];
        if (!is_true_on_its_surface(contacts, *crossing) || (known && known->phase))
            continue;
        Surface *surface = surface_open(contacts, *crossing, 1);
        if (is_leaving(contacts, surface)) {
            flight_launch(contacts, surface, SURFACE_LEAVING);
            has_forced = true;
        }
    }
    return has_forced;
}
