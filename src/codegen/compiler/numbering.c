/* numbering.c: which values can be reused, and where the others are computed.
 *
 * Each value knows those that were made from it, so a write outdates exactly what it affects, at a
 * cost that the making has already paid for. A value is computed outside the loops that cannot
 * change it, if it is sure to be needed there. If it is not, and it is costly, it becomes a piece
 * that runs at the first demand. So does one that many branches need, since copying it into each
 * could take time exponential in the depth of the branches. */
#include "codegen/compiler/compiler.h"

#include "codegen/compiler/sparse.h"

enum {
    DEEP_NESTING = 128,
    COPY_LIMIT = 3, /* the branches that get their own copy of a value */
    SMALL_COST = 24 /* instructions: so few are copied any number of times */
};

typedef struct {
    Result result;
    Region *region;
    const Scope *scope;
    uint32_t readers;   /* the first Link */
    uint32_t depth;     /* of the innermost loop that may change it */
    uint32_t cost;      /* the instructions that it took */
    uint32_t statement; /* when it was made */
    Operand flag;       /* for DEMAND, or NO_OPERAND where it is simply there */
    Label piece;
    uint8_t copies; /* made before this one, from the same operands */
    bool is_outdated;
} Value;

typedef struct {
    uint32_t reader, next;
} Link;

/* The stored things that values are made from. */
typedef enum {
    SOURCE_WHOLE, /* of a root; any write changes it */
    SOURCE_EACH,  /* of a root; a write to an unknown element changes it */
    SOURCE_SLOT,
    SOURCE_KIND_COUNT
} SourceKind;

typedef struct Numbering {
    VEC(Value) values;                 /* from 1 */
    VEC(Link) links;                   /* from 1 */
    Sparse latest[FORM_COUNT];         /* each expression's value */
    Sparse readers[SOURCE_KIND_COUNT]; /* each source's first Link */
    IndexList pending;
    uint32_t reader;  /* the value being made, or 0 */
    uint32_t nesting; /* of values being made */
    uint32_t statement;
    uint32_t variables_since; /* the first statement after the last that could write any variable */
} Numbering;

Numbering *numbering_new(Arena *arena)
{
    Numbering *numbering = ARENA_NEW(arena, Numbering);
    VEC_PUSH(arena, numbering->values, (Value){0});
    VEC_PUSH(arena, numbering->links, (Link){0});
    return numbering;
}

static Value *value_at(const Compiler *c, uint32_t number)
{
    return &c->numbering->values.items[number];
}

/* Reads and writes */

static void add_reader(Compiler *c, uint32_t *readers)
{
    Numbering *numbering = c->numbering;
    const Link *latest = &numbering->links.items[*readers];
    if (!numbering->reader || latest->reader == numbering->reader)
        return;
    VEC_PUSH(c->scratch, numbering->links, (Link){numbering->reader, *readers});
    *readers = numbering->links.count - 1;
}

static uint32_t *readers_of(Compiler *c, SourceKind kind, uint32_t id)
{
    return sparse_at(c->scratch, &c->numbering->readers[kind], id);
}

/* Empties the list, so no link is followed twice. */
static void outdate_readers(Compiler *c, uint32_t *readers)
{
    Numbering *numbering = c->numbering;
    for (; *readers; *readers = numbering->links.items[*readers].next) {
        uint32_t reader = numbering->links.items[*readers].reader;
        value_at(c, reader)->is_outdated = true;
        VEC_PUSH(c->scratch, numbering->pending, reader);
    }
}

static void write_source(Compiler *c, SourceKind kind, uint32_t id)
{
    outdate_readers(c, readers_of(c, kind, id));
    while (c->numbering->pending.count > 0)
        outdate_readers(c, &value_at(c, VEC_POP(c->numbering->pending))->readers);
}

void note_read(Compiler *c, ExprId root, Slot slot)
{
    if (slot == NO_INDEX) {
        add_reader(c, readers_of(c, SOURCE_WHOLE, root));
    } else {
        add_reader(c, readers_of(c, SOURCE_EACH, root));
        add_reader(c, readers_of(c, SOURCE_SLOT, slot));
    }
}

void note_write(Compiler *c, ExprId root, Slot slot)
{
    write_source(c, SOURCE_WHOLE, root);
    if (slot == NO_INDEX)
        write_source(c, SOURCE_EACH, root);
    else
        write_source(c, SOURCE_SLOT, slot);
}

/* What read the iterator is out of scope, and the loop's own result does not depend on it. */
void note_unbound(Compiler *c, ExprId iterator)
{
    *readers_of(c, SOURCE_WHOLE, iterator) = 0;
}

void note_new_statement(Compiler *c)
{
    c->numbering->statement++;
}

void note_write_of_any_variable(Compiler *c)
{
    c->numbering->variables_since = ++c->numbering->statement;
}

void note_unrepeatable(Compiler *c)
{
    value_at(c, c->numbering->reader)->is_outdated = true;
}

/* Finding a value again */

/* The latest value of the expression, if what it was made from is unchanged; else 0. */
static uint32_t current_value(const Compiler *c, ExprId id, Form form)
{
    const Numbering *numbering = c->numbering;
    uint32_t number = sparse_get(&numbering->latest[form], id);
    const Value *value = value_at(c, number);
    unsigned traits = ir_expr(c->ir, id).traits;
    uint32_t since = traits & HAS_EFFECT     ? numbering->statement
                     : traits & HAS_VARIABLE ? numbering->variables_since
                                             : 0;
    return value->is_outdated || value->statement < since ? 0 : number;
}

/* A piece may be demanded from anywhere, so it counts on nothing but other pieces. */
static bool is_at_hand(const Compiler *c, const Value *value)
{
    for (const Region *region = c->region; region; region = region->parent) {
        if (region == value->region)
            return value->flag || value->scope->is_open;
        if (region->is_on_demand && !value->flag)
            break;
    }
    return false;
}

static const Value *value_at_hand(const Compiler *c, ExprId id, Form form)
{
    uint32_t number = current_value(c, id, form);
    return number && is_at_hand(c, value_at(c, number)) ? value_at(c, number) : NULL;
}

/* Choosing the place of a new one */

static Region *enclosing_body(Region *region, uint32_t depth)
{
    while (region->depth > depth || region->is_on_demand)
        region = region->parent;
    return region;
}

static uint32_t depth_of_root(const Compiler *c, ExprId root)
{
    bool is_variable = ir_expr(c->ir, root).kind == EXPR_VARIABLE;
    const Region *region = c->region;
    while (region->depth > 0 && !writes_has(&region->writes, root) &&
           !(is_variable && region->writes.any_variable))
        region = region->parent;
    return region->depth;
}

/* NO_INDEX where it takes a look at the operands. */
static uint32_t evident_depth(const Compiler *c, ExprId id)
{
    Expr expr = ir_expr(c->ir, id);
    uint32_t deepest = c->region->depth;
    if (deepest == 0 || expr.traits & HAS_EFFECT)
        return deepest;
    if (!(expr.traits & (HAS_VARIABLE | HAS_LOCAL)))
        return 0;
    if (expr.count == 0)
        return depth_of_root(c, id);
    const Value *value = value_at_hand(c, id, expr.rank ? FORM_VIEW : FORM_CELL);
    return value ? value->depth : map_get(&enclosing_body(c->region, deepest)->depths, id);
}

/* The depth of the innermost loop that may change the expression. */
static uint32_t depth_of(Compiler *c, ExprId id)
{
    IndexList *pending = &c->numbering->pending;
    uint32_t depth = evident_depth(c, id);
    if (depth == NO_INDEX)
        VEC_PUSH(c->scratch, *pending, id);
    while (pending->count > 0) {
        ExprId next = VEC_LAST(*pending);
        Expr expr = ir_expr(c->ir, next);
        depth = 0;
        for (uint32_t i = 0; i < expr.count; i++) {
            uint32_t of_operand = evident_depth(c, expr.operands[i]);
            if (of_operand == NO_INDEX)
                VEC_PUSH(c->scratch, *pending, expr.operands[i]);
            depth = of_operand > depth ? of_operand : depth;
        }
        if (depth != NO_INDEX) {
            map_put(c->scratch, &enclosing_body(c->region, c->region->depth)->depths, next, depth);
            pending->count--;
        }
    }
    return depth;
}

static bool is_within_piece(const Region *region)
{
    while (region && !region->is_on_demand)
        region = region->parent;
    return region != NULL;
}

static bool is_better_on_demand(const Compiler *c, ExprId id, const Value *value)
{
    ExprKind kind = ir_expr(c->ir, id).kind;
    bool is_costly = kind == EXPR_CALL || kind == EXPR_TABULATE || kind == EXPR_REDUCE;
    if (is_costly && value->depth < c->region->floor)
        return true;

    /* Without the higher limit, each operand of a piece would be a piece of its own. */
    return value->cost > SMALL_COST && value->copies >= COPY_LIMIT &&
           (value->copies >= 2 * COPY_LIMIT || !is_within_piece(c->region));
}

/* Making it */

static Result build(Compiler *c, ExprId id, Form form)
{
    if (form == FORM_CELL)
        return (Result){.cell = scalar_build(c, id)};
    if (form == FORM_INDEX) {
        Index index = index_build(c, id);
        return (Result){.index = ARENA_COPY(c->scratch, Index, &index, 1)};
    }
    View view = view_build(c, id);
    return (Result){.view = ARENA_COPY(c->scratch, View, &view, 1)};
}

/* A product of many factors nests to the left as deep as it is long. Building it from the inside
 * out gives the same code, without the recursion. */
static void build_first_operands(Compiler *c, ExprId id)
{
    ExprList chain = {0};
    for (Expr expr = ir_expr(c->ir, id);
         (expr.kind == EXPR_SUM || expr.kind == EXPR_BUILTIN) && !(expr.traits & HAS_EFFECT) &&
         !value_at_hand(c, expr.operands[0], FORM_CELL);
         expr = ir_expr(c->ir, expr.operands[0]))
        VEC_PUSH(c->scratch, chain, expr.operands[0]);
    while (chain.count > 0)
        scalar_of(c, VEC_POP(chain));
}

static void build_in(Compiler *c, Region *region, uint32_t number, ExprId id, Form form)
{
    Region *present = c->region;
    uint32_t reader = c->numbering->reader;
    uint32_t emitted = c->emitted;
    c->region = region;
    c->numbering->reader = number;
    if (++c->numbering->nesting % DEEP_NESTING == 0 && form == FORM_CELL)
        build_first_operands(c, id);
    Result result = build(c, id, form);
    c->numbering->nesting--;
    c->numbering->reader = reader;
    c->region = present;

    Value *value = value_at(c, number);
    value->result = result;
    value->region = region;
    value->scope = region->scope;
    value->cost = c->emitted - emitted;
}

static void build_in_line(Compiler *c, uint32_t number, ExprId id, Form form)
{
    uint32_t depth = value_at(c, number)->depth;
    Region *region = c->region;
    while (region->depth > depth && region->depth > c->region->floor)
        region = region->parent;
    build_in(c, region, number, id, form);
}

/* The piece's flag is cleared once in each turn of the innermost loop that may change it. */
static void build_on_demand(Compiler *c, uint32_t number, ExprId id, Form form)
{
    Region *owner = enclosing_body(c->region, value_at(c, number)->depth);
    Region *piece = ARENA_NEW(c->scratch, Region);
    *piece = (Region){.parent = owner,
                      .is_on_demand = true,
                      .depth = owner->depth,
                      .floor = owner->depth,
                      .scope = new_scope(c)};
    build_in(c, piece, number, id, form);

    Value *value = value_at(c, number);
    value->region = owner;
    value->flag = new_block(c, 1);
    value->piece = new_label(c);
    emit_clear(c, owner, OP_WORD_MOVE, value->flag);
    VEC_PUSH(c->scratch, c->on_demand, (Instruction){.op = OP_LABEL, .n = value->piece});
    code_append(c->scratch, &c->on_demand, piece->code);
    VEC_PUSH(c->scratch, c->on_demand, (Instruction){.op = OP_RESUME, .a = value->flag});
}

static uint32_t make_value(Compiler *c, ExprId id, Form form, uint32_t out_of_reach)
{
    Value value = {.depth = depth_of(c, id), .statement = c->numbering->statement};
    const Value *earlier = value_at(c, out_of_reach);

    /* One from another loop over the same iterator is no copy. */
    if (out_of_reach && earlier->depth == value.depth &&
        (value.depth < c->region->depth ||
         enclosing_body(c->region, value.depth) == enclosing_body(earlier->region, value.depth))) {
        value.copies = earlier->copies < UINT8_MAX ? earlier->copies + 1 : UINT8_MAX;
        value.cost = earlier->cost;
    }
    uint32_t number = c->numbering->values.count;
    VEC_PUSH(c->scratch, c->numbering->values, value);
    *sparse_at(c->scratch, &c->numbering->latest[form], id) = number;
    if (is_better_on_demand(c, id, &value))
        build_on_demand(c, number, id, form);
    else
        build_in_line(c, number, id, form);
    return number;
}

Result obtain(Compiler *c, ExprId id, Form form)
{
    uint32_t number = current_value(c, id, form);
    if (!number || !is_at_hand(c, value_at(c, number)))
        number = make_value(c, id, form, number);
    Value *value = value_at(c, number);
    add_reader(c, &value->readers);
    if (value->is_outdated)
        note_unrepeatable(c);
    if (value->flag)
        emit_jump(c, OP_DEMAND, value->flag, NO_OPERAND, value->piece);
    return value->result;
}
