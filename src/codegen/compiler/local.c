/* local.c: where locals live. One that may be read before it is set is cleared at the start. */
#include "codegen/compiler/compiler.h"

Home *local_home(Compiler *c, ExprId local)
{
    uint32_t at = map_get(&c->home_of, local);
    if (at != NO_INDEX)
        return c->homes.items[at];
    map_put(c->scratch, &c->home_of, local, c->homes.count);
    VEC_PUSH(c->scratch, c->homes, ARENA_NEW(c->scratch, Home));
    return VEC_LAST(c->homes);
}

static Home *settled_home(Compiler *c, ExprId local)
{
    Home *home = local_home(c, local);
    uint32_t rank = ir_expr(c->ir, local).rank;
    if (!home->cell && rank == 0) {
        home->cell = new_register(c);
    } else if (!home->cell) {
        home->cell = new_block(c, cells_for_rank(rank));
        own_buffer(c, home->cell);
    }
    return home;
}

static bool has_value(const Home *home)
{
    return home->assigned && home->assigned->is_open;
}

Operand local_read(Compiler *c, ExprId local)
{
    Home *home = settled_home(c, local);
    note_read(c, local, NO_INDEX);
    if (has_value(home))
        return home->cell;

    uint32_t rank = ir_expr(c->ir, local).rank;
    if (rank == 0)
        emit_clear(c, c->body, OP_MOVE, home->cell);
    for (uint32_t d = 1; d <= rank; d++)
        emit_clear(c, c->body, OP_WORD_MOVE, operand_after(home->cell, d));
    home->assigned = c->entry;
    return home->cell;
}

Operand local_write(Compiler *c, ExprId local)
{
    Home *home = settled_home(c, local);
    note_write(c, local, NO_INDEX);
    if (!has_value(home))
        home->assigned = c->region->scope;
    return home->cell;
}
