/* Bodies that are placed on a surface, at the start or by a change of structure.
 *
 * The relation of such a body may be true from the first, and then it cannot turn true to cause an
 * impact. A when-clause would let the body fall through its floor. A transition, which needs no
 * change, would be taken even though the body is on its way up. The rule for both is that the body
 * has an impact if, and only if, it moves into the surface. */
#include "runtime/contact/surface.h"

#include "runtime/equations/failure.h"

/* A start value that is meant to lie on a surface misses it by less. */
static const double PLACED = 1e-12;

/* A chart may have had its impact already, and now wait for the body to leave. */
void placed_watch(Contacts *contacts)
{
    VEC_EACH (crossing, contacts->eq->active->crossings) {
        const Surface *known = contacts->by_crossing[*crossing];
        double resolution = greater(PLACED, known ? known->resolution : 0);
        if (fabs(crossing_value(contacts->eq, *crossing)) <= resolution &&
            relation_is_free(contacts, *crossing) && !(known && known->phase)) {
            flight_from_surface(contacts, *crossing);
            contacts->by_crossing[*crossing]->is_successor |=
                contacts->model->charts && !relation_value(contacts->eq, *crossing);
        }
    }
}

static bool is_true_on_its_surface(const Contacts *contacts, uint32_t crossing)
{
    double z = crossing_value(contacts->eq, crossing);
    return relation_is_free(contacts, crossing) && z >= -PLACED &&
           (z < 0 || (z == 0 && !crossing_of(contacts->eq, crossing)->is_strict));
}

static bool let_go_if_leaving(Contacts *contacts, uint32_t crossing)
{
    const Sensitivities *sensitivities = sensitivities_of(contacts->eq);
    Surface *surface = surface_open(contacts, crossing, 1);
    if (!forces_find_velocities(contacts))
        return true; /* the event will tell why */
    surface->gap = surface_gap(contacts, surface);
    surface->velocity = surface_entry(contacts, surface, sensitivities->velocities);
    if (!(surface->velocity > 0))
        return true;
    if (!resting_examine(contacts, surface))
        return false;
    if (impact_stops_approach(surface))
        flight_launch(contacts, surface, SURFACE_LEAVING);
    return true;
}

bool placed_let_go(Contacts *contacts)
{
    Equations *eq = contacts->eq;
    if (!equations_evaluate(eq, AT_TRIAL, eq->mode->plan->crossings))
        return true; /* the event will tell why */
    VEC_EACH (crossing, eq->active->crossings)
        if (is_true_on_its_surface(contacts, *crossing) && !let_go_if_leaving(contacts, *crossing))
            return false;
    return true;
}
