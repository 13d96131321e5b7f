#include "dae/system/incidence.h"

#include "base/indices.h"
#include "ir/print.h"

#include <math.h>

typedef struct {
    double value; /* NaN where unbound */
    uint32_t epoch;
} Binding;

/* A shared node is walked once per row, or once per turn if it reads an iterator from outside. */
struct Scanner {
    System *system;
    const Map *open_parameters;
    const Equation *equation;
    uint32_t first_edge;
    uint32_t row_epoch, turn_epoch;
    uint32_t uncertain;     /* how many conditions around the walk are not known */
    IndexList seen;         /* by ExprId: an epoch */
    IndexList edge_of;      /* by slot; stale unless that edge is the row's and has the slot */
    VEC(Binding) iterators; /* by local */
    uint32_t oldest_read;   /* the epoch of the oldest binding that the node at hand has read */
};

Scanner *scanner_new(System *system, const Map *open_parameters)
{
    Scanner *scanner = ARENA_NEW(system->arena, Scanner);
    scanner->system = system;
    scanner->open_parameters = open_parameters;
    return scanner;
}

static void bind(Scanner *scanner, ExprId iterator, double value)
{
    scanner->iterators.items[ir_expr(scanner->system->ir, iterator).index] =
        (Binding){value, ++scanner->turn_epoch};
}

static double read_iterator(Scanner *scanner, uint32_t local)
{
    Binding binding = scanner->iterators.items[local];
    if (binding.epoch < scanner->oldest_read)
        scanner->oldest_read = binding.epoch;
    return binding.value;
}

static double fold(Scanner *scanner, ExprId id);

/* The item of an ARRAY that an ELEMENT picks; or `id` itself. */
static ExprId pick(Scanner *scanner, ExprId id)
{
    const Ir *ir = scanner->system->ir;
    Expr node = ir_expr(ir, id);
    if (node.kind != EXPR_ELEMENT)
        return id;
    Expr array = ir_expr(ir, pick(scanner, node.operands[0]));
    if (array.kind != EXPR_ARRAY)
        return id;
    double subscript = fold(scanner, node.operands[1]);
    return subscript >= 1 && subscript <= array.count ? array.operands[(uint32_t)subscript - 1]
                                                      : id;
}

static double fold_builtin(Scanner *scanner, Expr node)
{
    double operands[2] = {0};
    if (builtin_info(node.index)->on_text)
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

/* The value where only iterators decide it, else NaN. */
static double fold(Scanner *scanner, ExprId id)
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
        return pick(scanner, id) == id ? NAN : fold(scanner, pick(scanner, id));
    }
}

static void add_edge(Scanner *scanner, Slot slot, ExprId via)
{
    System *system = scanner->system;
    uint32_t at = scanner->edge_of.items[slot];
    if (at >= scanner->first_edge && at < system->edges.count &&
        system->edges.items[at].slot == slot) {
        if (system->edges.items[at].via != via)
            system->edges.items[at].via = EXPR_NONE;
        return;
    }
    scanner->edge_of.items[slot] = system->edges.count;
    VEC_PUSH(system->arena, system->edges, (Edge){slot, via});
}

typedef struct {
    Slot first;
    uint32_t count;
    bool is_exact;
} Extent;

static void scan(Scanner *scanner, ExprId id);

static void report_subscript(const Scanner *scanner, ExprId access, double subscript, uint32_t size)
{
    const System *system = scanner->system;
    if (scanner->uncertain == 0 && system->diags->errors == 0)
        diag_error(system->diags, scanner->equation->span,
                   "the subscript of %s reaches %g, but must be from 1 to %u",
                   expr_excerpt(system->arena, system->ir, access), subscript, size);
}

static Extent scan_subscripts(Scanner *scanner, const Variable *variable, ExprId access)
{
    Expr node = ir_expr(scanner->system->ir, access);
    if (node.kind == EXPR_VARIABLE)
        return (Extent){variable->slot, variable->size, true};
    Extent outer = scan_subscripts(scanner, variable, node.operands[0]);
    double subscript = fold(scanner, node.operands[1]);
    if (isnan(subscript) || !outer.is_exact) {
        scan(scanner, node.operands[1]);
        return (Extent){outer.first, outer.count, false};
    }
    uint32_t size = variable->sizes[variable->rank - node.rank - 1];
    if (subscript < 1 || subscript > size) {
        report_subscript(scanner, access, subscript, size);
        return (Extent){0};
    }
    uint32_t stride = outer.count / size;
    return (Extent){outer.first + ((uint32_t)subscript - 1) * stride, stride, true};
}

static void scan_access(Scanner *scanner, ExprId access, VarId var)
{
    const Variable *variable = ir_variable(scanner->system->ir, var);
    Extent extent = scan_subscripts(scanner, variable, access);
    if (variable->variability < VARIABILITY_DISCRETE &&
        (!scanner->open_parameters || map_get(scanner->open_parameters, var) == NO_INDEX))
        return;
    bool is_one = extent.is_exact && ir_expr(scanner->system->ir, access).rank == 0;
    for (uint32_t i = 0; i < extent.count; i++)
        add_edge(scanner, extent.first + i, is_one ? access : EXPR_NONE);
}

static void scan_uncertain(Scanner *scanner, const ExprId *operands, uint32_t count)
{
    scanner->uncertain++;
    for (uint32_t i = 0; i < count; i++)
        scan(scanner, operands[i]);
    scanner->uncertain--;
}

static void scan_if(Scanner *scanner, Expr node)
{
    double condition = fold(scanner, node.operands[0]);
    if (isnan(condition))
        scan_uncertain(scanner, node.operands, node.count);
    else
        scan(scanner, node.operands[condition != 0 ? 1 : 2]);
}

static void scan_comprehension(Scanner *scanner, Expr node)
{
    ExprId iterator = node.operands[0];
    Binding *binding = &scanner->iterators.items[ir_expr(scanner->system->ir, iterator).index];
    Binding outer = *binding;
    double count = fold(scanner, node.operands[1]);
    if (isnan(count)) {
        bind(scanner, iterator, NAN);
        scan_uncertain(scanner, node.operands + 1, 2);
    }
    for (uint32_t i = 1; i <= count; i++) {
        bind(scanner, iterator, i);
        scan(scanner, node.operands[2]);
    }
    *binding = outer;
    scanner->turn_epoch++;
}

static void scan_node(Scanner *scanner, ExprId id)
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
    } else if (pick(scanner, id) != id) {
        scan(scanner, pick(scanner, id));
    } else if (node.type == TYPE_BOOLEAN) {
        scan_uncertain(scanner, node.operands, node.count);
    } else {
        for (uint32_t i = 0; i < node.count; i++)
            scan(scanner, node.operands[i]);
    }
}

static void scan(Scanner *scanner, ExprId id)
{
    uint32_t *seen = &scanner->seen.items[id];
    if (!(ir_expr(scanner->system->ir, id).traits & HAS_VARIABLE) || *seen == scanner->row_epoch)
        return;
    if (*seen == scanner->turn_epoch) {
        scanner->oldest_read = 0;
        return;
    }
    uint32_t turn = scanner->turn_epoch;
    uint32_t read_before = scanner->oldest_read;
    scanner->oldest_read = UINT32_MAX;
    scan_node(scanner, id);
    *seen = scanner->oldest_read > turn ? scanner->row_epoch : scanner->turn_epoch;
    if (read_before < scanner->oldest_read)
        scanner->oldest_read = read_before;
}

typedef struct {
    Visitor visitor;
    Scanner *scanner;
} StatementScan;

static bool scan_whole_expression(Visitor *visitor, ExprId id)
{
    scan_uncertain(((StatementScan *)visitor)->scanner, &id, 1);
    return false;
}

static void scan_algorithm(Scanner *scanner, const Equation *equation)
{
    System *system = scanner->system;
    Arena *scratch = arena_new(system->arena);
    StatementScan walk = {{system->ir, scratch, HAS_VARIABLE, scan_whole_expression, {0}}, scanner};
    visit_statements(&walk.visitor, equation->body);
    arena_free(scratch);
}

static void follow_store(Scanner *scanner)
{
    Arena *arena = scanner->system->arena;
    const Ir *ir = scanner->system->ir;
    indices_extend(arena, &scanner->seen, ir->exprs.count, 0);
    indices_extend(arena, &scanner->edge_of, ir->slot_count, NO_INDEX);
    while (scanner->iterators.count < ir->locals.count)
        VEC_PUSH(arena, scanner->iterators, (Binding){NAN, 0});
}

void scanner_read(Scanner *scanner, const Equation *equation, uint32_t point)
{
    follow_store(scanner);
    scanner->equation = equation;
    scanner->first_edge = scanner->system->edges.count;
    for (uint32_t i = equation->domain.count; i-- > 0;) {
        Range range = equation->domain.items[i];
        bind(scanner, range.iterator, point % range.count + 1);
        point /= range.count;
    }
    scanner->row_epoch = ++scanner->turn_epoch;
    scanner->turn_epoch++;

    if (equation->kind == EQUATION_ALGORITHM) {
        scan_algorithm(scanner, equation);
    } else {
        scan(scanner, equation->left);
        scan(scanner, equation->right);
    }
    if (equation_has(scanner->system->ir, equation, HAS_EFFECT))
        add_edge(scanner, SLOT_TIME, EXPR_NONE);
    VEC_EACH (range, equation->domain)
        bind(scanner, range->iterator, NAN);
}
