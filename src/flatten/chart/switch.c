/* The driven Booleans whose values tell one structure from another. */
#include "flatten/chart/chart.h"
#include "ir/rewrite.h"

typedef struct {
    Visitor visitor;
    Map slots;
} Switches;

static bool note_switch(Visitor *visitor, ExprId id)
{
    Slot slot = ir_expr_slot(visitor->ir, id);
    if (slot != NO_INDEX)
        map_put(visitor->scratch, &((Switches *)visitor)->slots, slot, 0);
    return true;
}

static void note_presence(Switches *switches, ExprId presence)
{
    if (presence)
        visit(&switches->visitor, presence);
}

void list_switches(Flattener *fl)
{
    Model *model = fl->model;
    Switches switches = {.visitor = {fl->ir, fl->scratch, HAS_VARIABLE, note_switch, {0}}};
    VEC_EACH (equation, model->equations)
        note_presence(&switches, equation->presence);
    VEC_EACH (equation, model->initial_equations)
        note_presence(&switches, equation->presence);
    VEC_EACH (connection, model->connections) {
        note_presence(&switches, connection->presence);
        if (connection->on)
            map_put(fl->scratch, &switches.slots, connection->on, 0);
    }
    for (PartId part = 1; part < model->charts.parts.count; part++)
        map_put(fl->scratch, &switches.slots, model->charts.parts.items[part].added, 0);

    for (VarId var = VAR_TIME + 1; switches.slots.count && var < fl->ir->variables.count; var++) {
        const Variable *variable = ir_variable(fl->ir, var);
        if (variable->flags & VAR_DRIVEN && map_get(&switches.slots, variable->slot) != NO_INDEX)
            VEC_PUSH(fl->ir->arena, model->charts.switches, variable->slot);
    }
}
