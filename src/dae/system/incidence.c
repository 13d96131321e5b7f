/* Computes the incidence of one row, without building the row's expression.
 *
 * The scanner walks over the body with its iterators bound to numbers. It evaluates the
 * subscripts and conditions that depend only on iterators, so `x[i - 1]` gives no edge in a
 * branch that row 1 does not take. Any other subscript counts as reading the whole dimension.
 *
 * Expressions share nodes, so each node is marked when it has been walked. The marks are epochs,
 * numbers that only grow, so they never need to be cleared. A new row epoch begins with each
 * row, and a new iteration epoch whenever an iterator gets a value. A node that reads an
 * iterator which was bound outside it is marked with the iteration epoch, and is walked again in
 * the next iteration. Any other node is walked once for the row. */
#include "dae/system/incidence.h"

#include "base/indices.h"
#include "ir/print.h"

#include <math.h>

typedef struct {
    double value; /* NaN while the iterator is not bound */
    uint32_t epoch;
} IteratorValue;

struct IncidenceScanner {
    EquationSystem *system;
    const Map *open_parameters;
    const Equation *equation;
    uint32_t first_edge;
    uint32_t row_epoch, iteration_epoch;
    uint32_t unknown_conditions;  /* how many conditions around the current node are not known */
    IndexList seen;               /* by ExprId: the epoch in which it was last walked */
    IndexList edge_of;            /* by slot: its edge in the current row; an entry may be stale */
    VEC(IteratorValue) iterators; /* by local */
    uint32_t oldest_read; /* the epoch of the oldest binding that the current node has read */
};

IncidenceScanner *incidence_scanner_new(EquationSystem *system, const Map *open_parameters)
{
    IncidenceScanner *scanner = ARENA_NEW(system->arena, IncidenceScanner);
    scanner->system = system;
    scanner->open_parameters = open_parameters;
    return scanner;
}

static void bind_iterator(IncidenceScanner *scanner, ExprId iterator, double value)
{
    scanner->iterators.items[ir_expr(scanner->system->ir, iterator).index] =
        (IteratorValue){value, ++scanner->iteration_epoch};
}

static double read_iterator(IncidenceScanner *scanner, uint32_t local)
{
    IteratorValue binding = scanner->iterators.items[local];
    if (binding.epoch < scanner->oldest_read)
        scanner->oldest_read = binding.epoch;
    return binding.value;
}

static double fold(IncidenceScanner *scanner, ExprId id);

/* If `id` subscripts an array constructor with a known index, returns that item. Else it returns
 * `id`. */
static ExprId picked_item(IncidenceScanner *scanner, ExprId id)
{
    const Ir *ir = scanner->system->ir;
    Expr node = ir_expr(ir, id);
    if (node.kind != EXPR_ELEMENT)
        return id;
    Expr array = ir_expr(ir, picked_item(scanner, node.operands[0]));
    if (array.kind != EXPR_ARRAY)
        return id;
    double subscript = fold(scanner, node.operands[1]);
    return subscript >= 1 && subscript <= array.count ? array.operands[(uint32_t)subscript - 1]
                                                      : id;
}

static double fold_builtin(IncidenceScanner *scanner, Expr node)
{
    double operands[2] = {0};
    if (builtin_info(node.index)->on_strings)
        return NAN;
    for (uint32_t i = 0; i < node.count; i++) {
        operands[i] = fold(scanner, node.operands[i]);
        if (node.index == (operands[i] == 0 ? BUILTIN_AND : BUILTIN_OR) && !isnan(operands[i]))
            return operands[i];
    }
    double result = NAN;
    if (isnan(operands[0]) || isnan(operands[1]) ||
        !builtin_apply(node.index, NULL, operands, &result))
        return NAN;
    return result;
}

/* Returns the value of an expression that depends only on iterators, and else NaN. */
static double fold(IncidenceScanner *scanner, ExprId id)
{
    Expr node = ir_expr(scanner->system->ir, id);
    double value = 0;
    if (node.kind == EXPR_LITERAL)
        return node.number;
    if (!(node.traits & HAS_LOCAL) || (node.type == TYPE_REAL && (node.traits & HAS_VARIABLE)))
        return NAN;
    switch (node.kind) {
    case EXPR_LOCAL:
        return read_iterator(scanner, node.index);
    case EXPR_SUM:
        for (uint32_t i = 0; i < node.count; i++)
            value += fold(scanner, node.operands[i]);
        return value;
    case EXPR_BUILTIN:
        return fold_builtin(scanner, node);
    case EXPR_IF:
        value = fold(scanner, node.operands[0]);
        return isnan(value) ? value : fold(scanner, node.operands[value != 0 ? 1 : 2]);
    default:
        return picked_item(scanner, id) == id ? NAN : fold(scanner, picked_item(scanner, id));
    }
}

static void add_edge(IncidenceScanner *scanner, Slot slot, ExprId access)
{
    EquationSystem *system = scanner->system;
    uint32_t at = scanner->edge_of.items[slot];
    if (at >= scanner->first_edge && at < system->edges.count &&
        system->edges.items[at].slot == slot) {
        if (system->edges.items[at].access != access)
            system->edges.items[at].access = EXPR_NONE;
        return;
    }
    scanner->edge_of.items[slot] = system->edges.count;
    VEC_PUSH(system->arena, system->edges, (RowEdge){slot, access});
}

/* The slots that an access may read. Unless `is_exact`, it reads only some of them. */
typedef struct {
    Slot first;
    uint32_t count;
    bool is_exact;
} SlotExtent;

static void scan(IncidenceScanner *scanner, ExprId id);

static void report_subscript(const IncidenceScanner *scanner, ExprId access, double subscript,
                             uint32_t size)
{
    const EquationSystem *system = scanner->system;
    if (scanner->unknown_conditions == 0 && system->diags->errors == 0)
        diag_error(system->diags, scanner->equation->span,
                   "the subscript of %s reaches %g, but must be from 1 to %u",
                   expr_excerpt(system->arena, system->ir, access), subscript, size);
}

static SlotExtent scan_subscripts(IncidenceScanner *scanner, const Variable *variable,
                                  ExprId access)
{
    Expr node = ir_expr(scanner->system->ir, access);
    if (node.kind == EXPR_VARIABLE)
        return (SlotExtent){variable->slot, variable->size, true};
    SlotExtent outer = scan_subscripts(scanner, variable, node.operands[0]);
    double subscript = fold(scanner, node.operands[1]);
    if (isnan(subscript) || !outer.is_exact) {
        scan(scanner, node.operands[1]);
        return (SlotExtent){outer.first, outer.count, false};
    }
    uint32_t size = variable->sizes[variable->rank - node.rank - 1];
    if (subscript < 1 || subscript > size) {
        report_subscript(scanner, access, subscript, size);
        return (SlotExtent){0};
    }
    uint32_t stride = outer.count / size;
    return (SlotExtent){outer.first + ((uint32_t)subscript - 1) * stride, stride, true};
}

static void scan_access(IncidenceScanner *scanner, ExprId access, VarId var)
{
    const Variable *variable = ir_variable(scanner->system->ir, var);
    SlotExtent extent = scan_subscripts(scanner, variable, access);
    if (variable->variability < VARIABILITY_DISCRETE &&
        (!scanner->open_parameters || map_get(scanner->open_parameters, var) == NO_INDEX))
        return;
    bool is_one = extent.is_exact && ir_expr(scanner->system->ir, access).rank == 0;
    for (uint32_t i = 0; i < extent.count; i++)
        add_edge(scanner, extent.first + i, is_one ? access : EXPR_NONE);
}

static void scan_conditionally(IncidenceScanner *scanner, const ExprId *operands, uint32_t count)
{
    scanner->unknown_conditions++;
    for (uint32_t i = 0; i < count; i++)
        scan(scanner, operands[i]);
    scanner->unknown_conditions--;
}

static void scan_if(IncidenceScanner *scanner, Expr node)
{
    double condition = fold(scanner, node.operands[0]);
    if (isnan(condition))
        scan_conditionally(scanner, node.operands, node.count);
    else
        scan(scanner, node.operands[condition != 0 ? 1 : 2]);
}

static void scan_comprehension(IncidenceScanner *scanner, Expr node)
{
    ExprId iterator = node.operands[0];
    IteratorValue *binding =
        &scanner->iterators.items[ir_expr(scanner->system->ir, iterator).index];
    IteratorValue outer = *binding;
    double count = fold(scanner, node.operands[1]);
    if (isnan(count)) {
        bind_iterator(scanner, iterator, NAN);
        scan_conditionally(scanner, node.operands + 1, 2);
    }
    for (uint32_t i = 1; i <= count; i++) {
        bind_iterator(scanner, iterator, i);
        scan(scanner, node.operands[2]);
    }
    *binding = outer;
    scanner->iteration_epoch++;
}

static void scan_node(IncidenceScanner *scanner, ExprId id)
{
    const Ir *ir = scanner->system->ir;
    Expr node = ir_expr(ir, id);
    VarId var =
        node.kind == EXPR_VARIABLE || node.kind == EXPR_ELEMENT ? expr_accessed(ir, id) : VAR_NONE;
    if (var) {
        scan_access(scanner, id, var);
    } else if (node.kind == EXPR_IF) {
        scan_if(scanner, node);
    } else if (node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE) {
        scan_comprehension(scanner, node);
    } else if (picked_item(scanner, id) != id) {
        scan(scanner, picked_item(scanner, id));
    } else if (node.type == TYPE_BOOLEAN) {
        scan_conditionally(scanner, node.operands, node.count);
    } else {
        for (uint32_t i = 0; i < node.count; i++)
            scan(scanner, node.operands[i]);
    }
}

static void scan(IncidenceScanner *scanner, ExprId id)
{
    uint32_t *seen = &scanner->seen.items[id];
    if (!(ir_expr(scanner->system->ir, id).traits & HAS_VARIABLE) || *seen == scanner->row_epoch)
        return;
    if (*seen == scanner->iteration_epoch) {
        scanner->oldest_read = 0;
        return;
    }
    uint32_t iteration = scanner->iteration_epoch;
    uint32_t read_before = scanner->oldest_read;
    scanner->oldest_read = UINT32_MAX;
    scan_node(scanner, id);
    *seen = scanner->oldest_read > iteration ? scanner->row_epoch : scanner->iteration_epoch;
    if (read_before < scanner->oldest_read)
        scanner->oldest_read = read_before;
}

typedef struct {
    Visitor visitor;
    IncidenceScanner *scanner;
} StatementScan;

static bool scan_whole_expression(Visitor *visitor, ExprId id)
{
    scan_conditionally(((StatementScan *)visitor)->scanner, &id, 1);
    return false;
}

static void scan_algorithm(IncidenceScanner *scanner, const Equation *equation)
{
    EquationSystem *system = scanner->system;
    Arena *scratch = arena_new(system->arena);
    StatementScan walk = {{system->ir, scratch, HAS_VARIABLE, scan_whole_expression, {0}}, scanner};
    visit_statements(&walk.visitor, equation->body);
    arena_free(scratch);
}

/* Makes room for what has been added to the store since the last row. */
static void grow_tables(IncidenceScanner *scanner)
{
    Arena *arena = scanner->system->arena;
    const Ir *ir = scanner->system->ir;
    indices_extend(arena, &scanner->seen, ir->exprs.count, 0);
    indices_extend(arena, &scanner->edge_of, ir->slot_count, NO_INDEX);
    while (scanner->iterators.count < ir->locals.count)
        VEC_PUSH(arena, scanner->iterators, (IteratorValue){NAN, 0});
}

void incidence_scan(IncidenceScanner *scanner, const Equation *equation, uint32_t point)
{
    grow_tables(scanner);
    scanner->equation = equation;
    scanner->first_edge = scanner->system->edges.count;
    for (uint32_t i = equation->domain.count; i-- > 0;) {
        IterationRange range = equation->domain.items[i];
        bind_iterator(scanner, range.iterator, point % range.count + 1);
        point /= range.count;
    }
    scanner->row_epoch = ++scanner->iteration_epoch;
    scanner->iteration_epoch++;

    if (equation->kind == EQUATION_ALGORITHM) {
        scan_algorithm(scanner, equation);
    } else {
        scan(scanner, equation->left);
        scan(scanner, equation->right);
    }
    if (equation->clock)
        scan(scanner, equation->clock);
    if (equation_has(scanner->system->ir, equation, HAS_EFFECT))
        add_edge(scanner, SLOT_TIME, EXPR_NONE);
    VEC_EACH (range, equation->domain)
        bind_iterator(scanner, range->iterator, NAN);
}
