/* Value numbering: common-subexpression elimination and loop-invariant code motion (Aho et al.,
 * Compilers, 2nd edition, sections 8.5 and 9.1).
 *
 * Hash-consing has already given equal expressions the same id. What is left to decide is whether
 * the latest value of an expression can be used again, and if not, where to compute a new one.
 *
 * A value can be used again if it is valid and available. It is valid until something that it read
 * is written. Each variable, local and value has a list of the values that read it, and a write
 * invalidates those transitively. An entry of a list is followed at most once, so this costs no
 * more than making the lists did. A value is available if its code dominates the current point.
 *
 * A new value is hoisted out of every loop that cannot change it, provided that it is certain to be
 * needed there. Otherwise hoisting could raise a fault that the program would not have raised. In
 * two cases a value becomes a thunk instead, which is computed when it is first needed:
 *
 *   - It is costly and loop-invariant, but not certain to be needed.
 *   - Many branches need it. A copy in each could take space exponential in their nesting depth.
 *
 * Expressions that are equal only by algebra, such as a * b and b * a, are not recognised. */
#include "codegen/compiler/compiler.h"

enum {
    DEEP_NESTING = 128, /* how often the recursion unwinds a chain, which bounds its depth */
    COPY_LIMIT = 3,     /* this many branches get their own copy of a value */
    SMALL_COST = 24     /* a value of so few instructions is copied any number of times */
};

enum {
    SPARSE_PAGE = 32 /* entries in a page: two cache lines */
};

/* An array of numbers that is zero almost everywhere, stored in pages. One function mentions few of
 * a store's ids, but mostly neighbouring ones, so a page stays in the cache where the entries of a
 * hash map would not. A zeroed SparseArray is all zeros. */
typedef struct {
    Map pages; /* where each page begins in `numbers` */
    IndexList numbers;
} SparseArray;

static uint32_t sparse_get(const SparseArray *sparse, uint32_t at)
{
    uint32_t page = map_get(&sparse->pages, at / SPARSE_PAGE);
    return page == NO_INDEX ? 0 : sparse->numbers.items[page + at % SPARSE_PAGE];
}

/* Returns the address of an entry, which is valid until the next call. */
static uint32_t *sparse_at(Arena *arena, SparseArray *sparse, uint32_t at)
{
    uint32_t page = map_get(&sparse->pages, at / SPARSE_PAGE);
    if (page == NO_INDEX) {
        page = sparse->numbers.count;
        map_put(arena, &sparse->pages, at / SPARSE_PAGE, page);
        for (unsigned i = 0; i < SPARSE_PAGE; i++)
            VEC_PUSH(arena, sparse->numbers, 0);
    }
    return &sparse->numbers.items[page + at % SPARSE_PAGE];
}

/* One computation of an expression. Its position in Numbering.values is its value number. */
typedef struct {
    CompiledValue result;
    CodeRegion *region;
    const CodeScope *scope;
    uint32_t readers;   /* the first ReaderLink of the values that were computed from it */
    uint32_t depth;     /* the depth of the innermost loop that may change it */
    uint32_t cost;      /* how many instructions computed it */
    uint32_t statement; /* the number of the statement that computed it */
    Operand flag;       /* for a thunk, the cell that says whether it has run; else NO_OPERAND */
    CodeLabel thunk;
    uint8_t copies; /* how many earlier copies of it other branches have */
    bool is_invalid;
} NumberedValue;

/* An entry in a linked list of the values that read something. */
typedef struct {
    uint32_t reader, next;
} ReaderLink;

/* The kinds of storage that have a list of readers. */
typedef enum {
    STORAGE_WHOLE,       /* all of a variable or local; any write to it invalidates the readers */
    STORAGE_ANY_ELEMENT, /* any known element; a write to an unknown element invalidates them */
    STORAGE_SLOT,        /* one known element */
    STORAGE_KIND_COUNT
} StorageKind;

typedef struct Numbering {
    VEC(NumberedValue) values;      /* entry 0 is unused */
    VEC(ReaderLink) links;          /* entry 0 is unused */
    SparseArray latest[FORM_COUNT]; /* for each expression, the number of its latest value */
    SparseArray readers[STORAGE_KIND_COUNT]; /* for each storage, its first ReaderLink */
    IndexList pending;
    uint32_t reader;  /* the value being built, or 0 */
    uint32_t nesting; /* how many values are being built */
    uint32_t statement;
    uint32_t variables_since; /* older values that read a variable are invalid */
} Numbering;

Numbering *numbering_new(Arena *arena)
{
    Numbering *numbering = ARENA_NEW(arena, Numbering);
    VEC_PUSH(arena, numbering->values, (NumberedValue){0});
    VEC_PUSH(arena, numbering->links, (ReaderLink){0});
    return numbering;
}

static NumberedValue *value_at(const Compiler *c, uint32_t number)
{
    return &c->numbering->values.items[number];
}

/* Reads and writes */

static void add_reader(Compiler *c, uint32_t *readers)
{
    Numbering *numbering = c->numbering;
    const ReaderLink *latest = &numbering->links.items[*readers];
    if (!numbering->reader || latest->reader == numbering->reader)
        return;
    VEC_PUSH(c->scratch, numbering->links, (ReaderLink){numbering->reader, *readers});
    *readers = numbering->links.count - 1;
}

static uint32_t *readers_of(Compiler *c, StorageKind kind, uint32_t id)
{
    return sparse_at(c->scratch, &c->numbering->readers[kind], id);
}

/* Invalidates the readers and queues them. It empties the list, so no link is followed twice. */
static void invalidate_readers(Compiler *c, uint32_t *readers)
{
    Numbering *numbering = c->numbering;
    for (; *readers; *readers = numbering->links.items[*readers].next) {
        uint32_t reader = numbering->links.items[*readers].reader;
        value_at(c, reader)->is_invalid = true;
        VEC_PUSH(c->scratch, numbering->pending, reader);
    }
}

static void write_storage(Compiler *c, StorageKind kind, uint32_t id)
{
    invalidate_readers(c, readers_of(c, kind, id));
    while (c->numbering->pending.count > 0)
        invalidate_readers(c, &value_at(c, VEC_POP(c->numbering->pending))->readers);
}

void note_read(Compiler *c, ExprId root, Slot slot)
{
    if (slot == NO_INDEX) {
        add_reader(c, readers_of(c, STORAGE_WHOLE, root));
    } else {
        add_reader(c, readers_of(c, STORAGE_ANY_ELEMENT, root));
        add_reader(c, readers_of(c, STORAGE_SLOT, slot));
    }
}

void note_write(Compiler *c, ExprId root, Slot slot)
{
    write_storage(c, STORAGE_WHOLE, root);
    if (slot == NO_INDEX)
        write_storage(c, STORAGE_ANY_ELEMENT, root);
    else
        write_storage(c, STORAGE_SLOT, slot);
}

/* The values that read the iterator are out of scope after its loop, and the loop's own result does
 * not depend on the iterator. */
void note_unbound(Compiler *c, ExprId iterator)
{
    *readers_of(c, STORAGE_WHOLE, iterator) = 0;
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
    value_at(c, c->numbering->reader)->is_invalid = true;
}

/* Reusing a value */

/* Returns the number of the expression's latest value if that is still valid, and else 0. */
static uint32_t current_value(const Compiler *c, ExprId id, ValueForm form)
{
    const Numbering *numbering = c->numbering;
    uint32_t number = sparse_get(&numbering->latest[form], id);
    const NumberedValue *value = value_at(c, number);
    unsigned traits = ir_expr(c->ir, id).traits;
    uint32_t since = traits & HAS_EFFECT     ? numbering->statement
                     : traits & HAS_VARIABLE ? numbering->variables_since
                                             : 0;
    return value->is_invalid || value->statement < since ? 0 : number;
}

/* Returns whether the value is certain to have been computed when the current point is reached. A
 * thunk may be run from anywhere, so inside one, only its own values and other thunks are
 * available. */
static bool is_available(const Compiler *c, const NumberedValue *value)
{
    for (const CodeRegion *region = c->region; region; region = region->parent) {
        if (region == value->region)
            return value->flag || value->scope->is_open;
        if (region->is_thunk && !value->flag)
            break;
    }
    return false;
}

static const NumberedValue *available_value(const Compiler *c, ExprId id, ValueForm form)
{
    uint32_t number = current_value(c, id, form);
    return number && is_available(c, value_at(c, number)) ? value_at(c, number) : NULL;
}

/* Choosing where to compute a new value */

static CodeRegion *enclosing_body(CodeRegion *region, uint32_t depth)
{
    while (region->depth > depth || region->is_thunk)
        region = region->parent;
    return region;
}

static uint32_t depth_of_root(const Compiler *c, ExprId root)
{
    bool is_variable = ir_expr(c->ir, root).kind == EXPR_VARIABLE;
    const CodeRegion *region = c->region;
    while (region->depth > 0 && !writes_has(&region->writes, root) &&
           !(is_variable && region->writes.any_variable))
        region = region->parent;
    return region->depth;
}

/* Returns what invariance_depth would, or NO_INDEX if that needs a look at the operands. */
static uint32_t known_invariance_depth(const Compiler *c, ExprId id)
{
    Expr expr = ir_expr(c->ir, id);
    uint32_t deepest = c->region->depth;
    if (deepest == 0 || expr.traits & HAS_EFFECT)
        return deepest;
    if (!(expr.traits & (HAS_VARIABLE | HAS_LOCAL)))
        return 0;
    if (expr.count == 0)
        return depth_of_root(c, id);
    const NumberedValue *value = available_value(c, id, expr.rank ? FORM_VIEW : FORM_CELL);
    return value ? value->depth : map_get(&enclosing_body(c->region, deepest)->depths, id);
}

/* Returns the depth of the innermost loop that may change the expression, or 0 if none may. It
 * keeps its own stack, because an expression can be very deep. */
static uint32_t invariance_depth(Compiler *c, ExprId id)
{
    IndexList *pending = &c->numbering->pending;
    uint32_t depth = known_invariance_depth(c, id);
    if (depth == NO_INDEX)
        VEC_PUSH(c->scratch, *pending, id);
    while (pending->count > 0) {
        ExprId next = VEC_LAST(*pending);
        Expr expr = ir_expr(c->ir, next);
        depth = 0;
        for (uint32_t i = 0; i < expr.count; i++) {
            uint32_t of_operand = known_invariance_depth(c, expr.operands[i]);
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

static bool is_within_thunk(const CodeRegion *region)
{
    while (region && !region->is_thunk)
        region = region->parent;
    return region != NULL;
}

static bool is_better_as_thunk(const Compiler *c, ExprId id, const NumberedValue *value)
{
    ExprKind kind = ir_expr(c->ir, id).kind;
    bool is_costly = kind == EXPR_CALL || kind == EXPR_TABULATE || kind == EXPR_REDUCE;
    if (is_costly && value->depth < c->region->hoist_limit)
        return true;

    /* Inside a thunk the limit is doubled, or each operand would become a thunk of its own. */
    return value->cost > SMALL_COST && value->copies >= COPY_LIMIT &&
           (value->copies >= 2 * COPY_LIMIT || !is_within_thunk(c->region));
}

/* Computing a new value */

static CompiledValue build(Compiler *c, ExprId id, ValueForm form)
{
    if (form == FORM_CELL)
        return (CompiledValue){.cell = scalar_build(c, id)};
    if (form == FORM_INDEX) {
        AffineIndex index = index_build(c, id);
        return (CompiledValue){.index = ARENA_COPY(c->scratch, AffineIndex, &index, 1)};
    }
    ArrayView view = view_build(c, id);
    return (CompiledValue){.view = ARENA_COPY(c->scratch, ArrayView, &view, 1)};
}

/* A product of n factors is nested n deep on its left. Building the first operands from the
 * innermost outwards gives the same code without that deep a recursion. */
static void build_first_operands(Compiler *c, ExprId id)
{
    ExprList chain = {0};
    for (Expr expr = ir_expr(c->ir, id);
         (expr.kind == EXPR_SUM || expr.kind == EXPR_BUILTIN) && !(expr.traits & HAS_EFFECT) &&
         !available_value(c, expr.operands[0], FORM_CELL);
         expr = ir_expr(c->ir, expr.operands[0]))
        VEC_PUSH(c->scratch, chain, expr.operands[0]);
    while (chain.count > 0)
        scalar_of(c, VEC_POP(chain));
}

static void build_in(Compiler *c, CodeRegion *region, uint32_t number, ExprId id, ValueForm form)
{
    CodeRegion *current = c->region;
    uint32_t reader = c->numbering->reader;
    uint32_t emitted = c->emitted;
    c->region = region;
    c->numbering->reader = number;
    if (++c->numbering->nesting % DEEP_NESTING == 0 && form == FORM_CELL)
        build_first_operands(c, id);
    CompiledValue result = build(c, id, form);
    c->numbering->nesting--;
    c->numbering->reader = reader;
    c->region = current;

    NumberedValue *value = value_at(c, number);
    value->result = result;
    value->region = region;
    value->scope = region->scope;
    value->cost = c->emitted - emitted;
}

static void build_hoisted(Compiler *c, uint32_t number, ExprId id, ValueForm form)
{
    uint32_t depth = value_at(c, number)->depth;
    CodeRegion *region = c->region;
    while (region->depth > depth && region->depth > c->region->hoist_limit)
        region = region->parent;
    build_in(c, region, number, id, form);
}

/* The flag of a thunk is cleared in each iteration of the innermost loop that may change its
 * value. */
static void build_as_thunk(Compiler *c, uint32_t number, ExprId id, ValueForm form)
{
    CodeRegion *owner = enclosing_body(c->region, value_at(c, number)->depth);
    CodeRegion *thunk = ARENA_NEW(c->scratch, CodeRegion);
    *thunk = (CodeRegion){.parent = owner,
                          .is_thunk = true,
                          .depth = owner->depth,
                          .hoist_limit = owner->depth,
                          .scope = new_scope(c)};
    build_in(c, thunk, number, id, form);

    NumberedValue *value = value_at(c, number);
    value->region = owner;
    value->flag = new_block(c, 1);
    value->thunk = new_label(c);
    emit_clear(c, owner, OP_WORD_MOVE, value->flag);
    VEC_PUSH(c->scratch, c->thunks, (Instruction){.op = OP_LABEL, .n = value->thunk});
    code_append(c->scratch, &c->thunks, thunk->code);
    VEC_PUSH(c->scratch, c->thunks, (Instruction){.op = OP_RESUME, .a = value->flag});
}

/* `unavailable` is the number of a value of the expression that is valid but not available here, or
 * 0. */
static uint32_t make_value(Compiler *c, ExprId id, ValueForm form, uint32_t unavailable)
{
    NumberedValue value = {.depth = invariance_depth(c, id), .statement = c->numbering->statement};
    const NumberedValue *earlier = value_at(c, unavailable);

    /* A value from another loop over the same iterator does not count as a copy. */
    if (unavailable && earlier->depth == value.depth &&
        (value.depth < c->region->depth ||
         enclosing_body(c->region, value.depth) == enclosing_body(earlier->region, value.depth))) {
        value.copies = earlier->copies < UINT8_MAX ? earlier->copies + 1 : UINT8_MAX;
        value.cost = earlier->cost;
    }
    uint32_t number = c->numbering->values.count;
    VEC_PUSH(c->scratch, c->numbering->values, value);
    *sparse_at(c->scratch, &c->numbering->latest[form], id) = number;
    if (is_better_as_thunk(c, id, &value))
        build_as_thunk(c, number, id, form);
    else
        build_hoisted(c, number, id, form);
    return number;
}

CompiledValue value_of_expr(Compiler *c, ExprId id, ValueForm form)
{
    uint32_t number = current_value(c, id, form);
    if (!number || !is_available(c, value_at(c, number)))
        number = make_value(c, id, form, number);
    NumberedValue *value = value_at(c, number);
    add_reader(c, &value->readers);
    if (value->is_invalid)
        note_unrepeatable(c);
    if (value->flag)
        emit_jump(c, OP_DEMAND, value->flag, NO_OPERAND, value->thunk);
    return value->result;
}
