/* The two walks that the constructors themselves need, and that run most often. Both use the fact
 * that a node is younger than its operands: what is older than a part cannot hold it. */
#include "ir/rewrite.h"
#include "ir/store.h"

typedef struct {
    Ir *ir;
    ExprId part;
    uint8_t traits; /* the part's, which every node above it has too */
    uint64_t stamp;
} Search;

static bool search(const Search *s, ExprId id)
{
    if (id <= s->part)
        return id == s->part;
    Expr node = ir_expr(s->ir, id);
    if (!node.count || (node.traits & s->traits) != s->traits || memo_get(s->ir, s->stamp, id))
        return false;
    for (uint32_t i = 0; i < node.count; i++)
        if (search(s, node.operands[i]))
            return true;
    memo_put(s->ir, s->stamp, id, id);
    return false;
}

bool expr_contains(Ir *ir, ExprId id, ExprId part)
{
    Search s = {ir, part, ir_expr(ir, part).traits & (uint8_t)~LOST_A_FACTOR, memo_open(ir)};
    bool found = search(&s, id);
    memo_close(ir);
    return found;
}

typedef struct {
    Ir *ir;
    const ExprId *locals, *values;
    uint32_t count;
    ExprId oldest; /* of the locals */
    uint64_t stamp;
} Substitution;

static ExprId apply(const Substitution *s, ExprId id);

/* Whether `iterator` hides one of the locals in `body`, or would capture a part of its value. */
static bool clashes(const Substitution *s, ExprId iterator, ExprId body)
{
    for (uint32_t i = 0; i < s->count; i++)
        if (s->locals[i] == iterator || (expr_contains(s->ir, s->values[i], iterator) &&
                                         expr_contains(s->ir, body, s->locals[i])))
            return true;
    return false;
}

/* The operands of a TABULATE or REDUCE. On a clash it gets an iterator of its own. */
static void apply_under_iterator(const Substitution *s, const ExprId *old, ExprId *operands)
{
    ExprId iterator = old[0], body = old[2];
    bool is_hidden = s->count == 1 && s->locals[0] == iterator;
    if (!is_hidden && clashes(s, iterator, body)) {
        const char *name = ir_local(s->ir, iterator)->name;
        iterator = ir_new_local(s->ir, name, TYPE_INTEGER, 0);
        body = substitute(s->ir, body, &old[0], &iterator, 1);
    }
    operands[0] = iterator;
    operands[1] = apply(s, old[1]);
    operands[2] = is_hidden ? body : apply(s, body);
}

static ExprId apply_to_operands(const Substitution *s, ExprId id, Expr node)
{
    double condition;
    if (node.kind == EXPR_IF && expr_is_literal(s->ir, apply(s, node.operands[0]), &condition))
        return apply(s, node.operands[condition != 0 ? 1 : 2]);

    Operands room;
    ExprId *operands = operands_open(s->ir, &room, node.count);
    if (node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE)
        apply_under_iterator(s, node.operands, operands);
    else
        for (uint32_t i = 0; i < node.count; i++)
            operands[i] = apply(s, node.operands[i]);
    return operands_close(&room, expr_rebuild(s->ir, id, operands));
}

static ExprId apply(const Substitution *s, ExprId id)
{
    Expr node = ir_expr(s->ir, id);
    if (id < s->oldest || !(node.traits & HAS_LOCAL))
        return id;
    if (node.kind == EXPR_LOCAL) {
        for (uint32_t i = 0; i < s->count; i++)
            if (s->locals[i] == id)
                return in_place_of(s->ir, id, s->values[i]);
        return id;
    }
    ExprId result = memo_get(s->ir, s->stamp, id);
    if (!result) {
        result = in_place_of(s->ir, id, apply_to_operands(s, id, node));
        memo_put(s->ir, s->stamp, id, result);
    }
    return result;
}

ExprId substitute(Ir *ir, ExprId id, const ExprId *locals, const ExprId *values, uint32_t count)
{
    Substitution s = {ir, locals, values, count, NO_INDEX, memo_open(ir)};
    for (uint32_t i = 0; i < count; i++)
        if (locals[i] != values[i] && locals[i] < s.oldest)
            s.oldest = locals[i];
    ExprId result = apply(&s, id);
    memo_close(ir);
    return result;
}
