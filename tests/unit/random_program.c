#include "random_program.h"

enum {
    SERVICE_HALVE,
    SERVICE_MEDDLE,
    LENGTH = IR_UNROLL_LIMIT + 1, /* of most vectors, so that their loops stay loops */
    ROWS = 3,
    MEDDLED_SLOT = 1
};

/* What an expression may mention at some place. */
typedef struct {
    ExprList reals, vectors, matrices; /* all may be assigned */
    ExprList subscripts;               /* iterators, which stay from 1 to LENGTH */
    ExprList recent;                   /* Reals made earlier, to be shared */
    ExprId count;                      /* an Integer from 0 to LENGTH */
    bool is_entry, is_in_loop;
} Setting;

typedef struct {
    Ir *ir;
    uint64_t state;
    unsigned daring; /* in 1000, how often something may fail */
    ExprId iterators[2];
    IndexList functions; /* (Real, vector) to (Real, vector) */
    Setting at;
} Maker;

static ExprId make_real(Maker *m, unsigned depth);
static ExprId make_vector(Maker *m, unsigned depth);
static StatementList make_statements(Maker *m, unsigned depth);

double random_service(uint32_t service, double operand, double *values, uint64_t *trace)
{
    if (service == SERVICE_MEDDLE) {
        values[MEDDLED_SLOT] = operand;
        *trace = hash_mix(*trace, operand > 0 ? 2 : 1);
    }
    return operand / 2;
}

static unsigned below(Maker *m, size_t limit)
{
    m->state = m->state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX */
    return (unsigned)((m->state >> 33) % limit);
}

static bool dares(Maker *m)
{
    return below(m, 1000) < m->daring;
}

static ExprId one_of(Maker *m, ExprList list)
{
    return list.items[below(m, list.count)];
}

static ExprList with(Maker *m, ExprList list, ExprId more)
{
    ExprList longer = {0};
    VEC_EACH (item, list)
        VEC_PUSH(m->ir->arena, longer, *item);
    VEC_PUSH(m->ir->arena, longer, more);
    return longer;
}

static double make_number(Maker *m)
{
    static const double odd[] = {NAN, INFINITY, -INFINITY, 0.0, -0.0, 1e308, 5e-324};
    return dares(m) ? odd[below(m, COUNT_OF(odd))] : ((double)below(m, 2001) - 1000) / 300;
}

/* Expressions. C leaves the order of arguments open, so each draw has a statement of its own. */

static ExprId make_subscript(Maker *m)
{
    Ir *ir = m->ir;
    if (dares(m))
        return below(m, 2) ? m->at.count : OP(INTEGER, make_real(m, 0));
    if (m->at.subscripts.count == 0 || below(m, 4) == 0)
        return INT(1 + below(m, LENGTH));
    ExprId i = one_of(m, m->at.subscripts);
    if (dares(m))
        return expr_subtract(ir, MUL(i, INT(1 + below(m, 2))), EXPR_ONE);
    return below(m, 3) ? i : expr_subtract(ir, INT(LENGTH + 1), i);
}

static ExprId make_row(Maker *m)
{
    ExprId matrix = one_of(m, m->at.matrices);
    ExprId rows = expr_integer(m->ir, ROWS);
    return expr_element(m->ir, matrix, expr_binary(m->ir, BUILTIN_MIN, make_subscript(m), rows));
}

static ExprId make_element(Maker *m, ExprId vector)
{
    return expr_element(m->ir, vector, make_subscript(m));
}

static ExprId make_condition(Maker *m, unsigned depth)
{
    if (depth > 0 && below(m, 3) == 0) {
        ExprId a = make_condition(m, depth - 1);
        ExprId b = make_condition(m, depth - 1);
        return expr_builtin(m->ir, BUILTIN_AND + below(m, 3), (ExprId[]){a, b});
    }
    ExprId a = make_real(m, depth);
    ExprId b = make_real(m, 0);
    return expr_binary(m->ir, BUILTIN_LESS + below(m, 6), a, b);
}

static ExprId make_builtin(Maker *m, unsigned depth)
{
    static const Builtin total[] = {
        BUILTIN_NEGATE, BUILTIN_MULTIPLY, BUILTIN_MULTIPLY, BUILTIN_ABS,   BUILTIN_MIN,
        BUILTIN_MAX,    BUILTIN_SIN,      BUILTIN_ATAN2,    BUILTIN_FLOOR, BUILTIN_POWER};
    static const Builtin partial[] = {BUILTIN_DIVIDE, BUILTIN_DIVIDE, BUILTIN_SQRT, BUILTIN_LOG,
                                      BUILTIN_MOD};
    Ir *ir = m->ir;
    ExprId operands[2] = {make_real(m, depth)};
    operands[1] = make_real(m, depth);
    if (below(m, 3) != 0) {
        Builtin builtin = total[below(m, COUNT_OF(total))];
        if (builtin == BUILTIN_POWER)
            operands[1] = REAL(2);
        return expr_builtin(ir, builtin, operands);
    }
    Builtin builtin = partial[below(m, COUNT_OF(partial))];
    ExprId *critical = &operands[builtin_info(builtin)->arity - 1];
    if (!dares(m))
        *critical = SUM(OP(ABS, *critical), REAL(0.25));
    return expr_builtin(ir, builtin, operands);
}

/* Nested to the right, many of these are wanted in registers at once. */
static ExprId make_sum(Maker *m, unsigned depth)
{
    ExprId sum = make_real(m, depth);
    for (unsigned terms = below(m, 12) ? 1 : 20; terms > 0; terms--) {
        ExprId term = make_real(m, terms == 1 ? depth : 0);
        sum = expr_subtract(m->ir, expr_multiply(m->ir, term, make_real(m, 0)), sum);
    }
    return sum;
}

/* What `make` gives with one more iterator, which may hide another. */
static ExprId make_under(Maker *m, ExprId iterator, ExprId (*make)(Maker *m, unsigned depth),
                         unsigned depth)
{
    Setting outer = m->at;
    m->at.subscripts = with(m, outer.subscripts, iterator);
    ExprId made = make(m, depth);
    m->at = outer;
    return made;
}

static ExprId make_call(Maker *m, unsigned depth)
{
    ExprId arguments[2] = {make_real(m, depth)};
    arguments[1] = make_vector(m, depth);
    return expr_call(m->ir, one_of(m, m->functions), arguments);
}

static ExprId make_leaf(Maker *m)
{
    switch (below(m, 8)) {
    case 0:
        return expr_real(m->ir, make_number(m));
    case 1:
    case 2:
        return make_element(m, one_of(m, m->at.vectors));
    case 3:
        return m->at.subscripts.count ? one_of(m, m->at.subscripts) : m->at.count;
    case 4:
    case 5:
        return one_of(m, m->at.recent.count ? m->at.recent : m->at.reals);
    default:
        return one_of(m, m->at.reals);
    }
}

static ExprId make_choice(Maker *m, ExprId (*make)(Maker *m, unsigned depth), unsigned depth)
{
    ExprId condition = make_condition(m, depth);
    ExprId then = make(m, depth);
    return expr_if(m->ir, condition, then, make(m, depth));
}

static ExprId make_compound(Maker *m, unsigned depth)
{
    Ir *ir = m->ir;
    ExprId i = m->iterators[below(m, 2)];
    ExprId count = below(m, 2) ? m->at.count : INT(LENGTH);
    ExprId part = EXPR_NONE;
    switch (below(m, 12)) {
    case 0:
    case 1:
        return make_choice(m, make_real, depth);
    case 2:
        part = make_under(m, i, make_real, depth);
        return expr_reduce(ir, below(m, 4), i, count, part);
    case 3:
        return make_element(m, make_vector(m, depth));
    case 4:
        if (m->functions.count)
            return expr_output(ir, make_call(m, depth), 0, NULL);
        return expr_size(ir, make_vector(m, 0), 0);
    case 5:
        part = make_real(m, depth);
        return m->at.is_entry ? expr_service(ir, SERVICE_HALVE, TYPE_REAL, &part, 1) : part;
    case 6:
    case 7:
        return make_sum(m, depth);
    default:
        return make_builtin(m, depth);
    }
}

static ExprId make_real(Maker *m, unsigned depth)
{
    if (depth == 0)
        return make_leaf(m);
    ExprId made = make_compound(m, below(m, depth));
    if (m->at.recent.count < 6)
        m->at.recent = with(m, m->at.recent, made);
    return made;
}

static ExprId make_list(Maker *m, ExprId (*make)(Maker *m, unsigned depth), uint32_t count)
{
    ExprId items[LENGTH];
    for (uint32_t i = 0; i < count; i++)
        items[i] = make(m, 0);
    return expr_array(m->ir, items, count);
}

static ExprId make_literal(Maker *m, unsigned depth)
{
    (void)depth;
    return expr_real(m->ir, make_number(m));
}

static ExprId make_vector(Maker *m, unsigned depth)
{
    Ir *ir = m->ir;
    ExprId i = m->iterators[below(m, 2)];
    ExprId count = dares(m) ? m->at.count : INT(LENGTH);
    switch (below(m, depth == 0 ? 4 : 9)) {
    case 0:
        return make_row(m);
    case 1:
        return make_list(m, below(m, 2) ? make_literal : make_real, LENGTH);
    case 4:
    case 5:
        return expr_tabulate(ir, i, count, make_under(m, i, make_real, depth - 1));
    case 6:
        return make_choice(m, make_vector, depth - 1);
    case 7:
    case 8:
        if (m->functions.count)
            return expr_output(ir, make_call(m, depth - 1), 1, NULL);
        return make_row(m);
    default:
        return one_of(m, m->at.vectors);
    }
}

/* Only an entry's matrix is a variable, with just ROWS rows. */
static ExprId make_matrix(Maker *m, ExprId target, unsigned depth)
{
    if (ir_expr(m->ir, target).kind == EXPR_VARIABLE || below(m, 2))
        return make_list(m, make_vector, ROWS);
    ExprId i = m->iterators[below(m, 2)];
    return expr_tabulate(m->ir, i, expr_integer(m->ir, LENGTH),
                         make_under(m, i, make_vector, depth));
}

/* Statements */

static ExprId make_vector_target(Maker *m)
{
    return below(m, 4) ? one_of(m, m->at.vectors) : make_row(m);
}

static ExprId make_real_target(Maker *m)
{
    return below(m, 2) ? one_of(m, m->at.reals) : make_element(m, make_vector_target(m));
}

static StatementList make_body(Maker *m, ExprId iterator, unsigned depth)
{
    Setting outer = m->at;
    m->at.is_in_loop = true;
    if (iterator)
        m->at.subscripts = with(m, outer.subscripts, iterator);
    StatementList body = make_statements(m, depth);
    m->at = outer;
    return body;
}

static Statement make_for(Maker *m, unsigned depth)
{
    Ir *ir = m->ir;
    ExprId i = LOCAL("k", INTEGER, 0);
    ExprId last = below(m, 2) ? m->at.count : INT(below(m, 5));
    ExprId step = dares(m) ? m->at.count : INT(1 + below(m, 2));
    StatementList body = make_body(m, i, depth);
    return below(m, 3) ? for_each(i, EXPR_ONE, step, last, body)
                       : for_each(i, last, NEG(step), EXPR_ONE, body);
}

/* Its counter is never set back, so it makes three turns in all. */
static Statement make_while(Maker *m, unsigned depth)
{
    Ir *ir = m->ir;
    ExprId turns = LOCAL("turns", INTEGER, 0);
    ExprId has_turns = OP(LESS, turns, INT(3));
    ExprId condition = OP(AND, has_turns, make_condition(m, 1));
    StatementList body = make_body(m, EXPR_NONE, depth);
    VEC_PUSH(ir->arena, body, ASSIGN(turns, SUM(turns, EXPR_ONE)));
    return while_true(condition, body);
}

static Statement make_if(Maker *m, unsigned depth)
{
    Statement statement = if_then(make_condition(m, 1), (StatementList){0});
    statement.branch.body = make_statements(m, depth);
    if (below(m, 2))
        statement.branch.otherwise = make_statements(m, depth);
    else if (below(m, 2))
        VEC_PUSH(m->ir->arena, statement.branch.body,
                 (Statement){.kind = m->at.is_in_loop && below(m, 4) ? STATEMENT_BREAK
                                                                     : STATEMENT_RETURN});
    return statement;
}

static Statement make_call_statement(Maker *m)
{
    Statement statement = {.kind = STATEMENT_CALL, .call.call = make_call(m, 1)};
    ExprId real = below(m, 3) ? make_real_target(m) : EXPR_NONE;
    ExprId vector = make_vector_target(m);
    statement.call.targets = LIST(real, vector);
    return statement;
}

static Statement make_rare_statement(Maker *m)
{
    Ir *ir = m->ir;
    unsigned choice = below(m, 4);
    if (dares(m))
        return insist(make_condition(m, 1), expr_string(ir, "no"), EXPR_TRUE);
    if (choice == 0 && m->functions.count)
        return make_call_statement(m);
    if (choice == 1 && m->at.is_entry) {
        ExprId operand = make_real(m, 1);
        return statement_effect((Span){0},
                                expr_service(ir, SERVICE_MEDDLE, TYPE_REAL, &operand, 1));
    }
    if (choice == 2) {
        ExprId matrix = one_of(m, m->at.matrices);
        return ASSIGN(matrix, make_matrix(m, matrix, 2));
    }
    return ASSIGN(m->at.count, INT(below(m, LENGTH + 1)));
}

static Statement make_statement(Maker *m, unsigned depth)
{
    ExprId target = EXPR_NONE;
    switch (below(m, depth == 0 ? 6 : 11)) {
    case 0:
        target = make_vector_target(m);
        return ASSIGN(target, make_vector(m, 3));
    case 1:
        return make_rare_statement(m);
    case 6:
    case 7:
        return make_for(m, depth - 1);
    case 8:
        return make_while(m, depth - 1);
    case 9:
    case 10:
        return make_if(m, depth - 1);
    default:
        target = make_real_target(m);
        return ASSIGN(target, make_real(m, 4));
    }
}

static StatementList make_statements(Maker *m, unsigned depth)
{
    StatementList list = {0};
    for (unsigned count = 1 + below(m, 2 + depth); count > 0; count--) {
        Statement statement = make_statement(m, depth);
        statement.span.begin = below(m, UINT32_MAX);
        VEC_PUSH(m->ir->arena, list, statement);
    }
    return list;
}

/* Functions */

/* Gives the function in the making a local of each kind, and its arrays their sizes. */
static StatementList make_function_body(Maker *m, ExprId vector, unsigned depth)
{
    Ir *ir = m->ir;
    ExprId matrix = LOCAL("a", REAL, 2);
    ExprId first = m->at.vectors.items[0];
    m->at.count = LOCAL("n", INTEGER, 0);
    m->at.reals = with(m, m->at.reals, LOCAL("t", REAL, 0));
    m->at.vectors = with(m, m->at.vectors, vector);
    m->at.matrices = with(m, m->at.matrices, matrix);
    ExprId count = INT(below(m, LENGTH + 1));
    StatementList body =
        BODY(ASSIGN(vector, first), ASSIGN(m->at.count, count),
             ASSIGN(matrix, expr_array(ir, (ExprId[]){first, first, first}, ROWS)));
    StatementList rest = make_statements(m, depth);
    VEC_EACH (statement, rest)
        VEC_PUSH(unit_arena(), body, *statement);
    return body;
}

static void make_function(Maker *m)
{
    Ir *ir = m->ir;
    ExprId x = LOCAL("x", REAL, 0), u = LOCAL("u", REAL, 1);
    ExprId y = LOCAL("y", REAL, 0), w = LOCAL("w", REAL, 1);
    FunctionId function = define(ir, "f", LIST(x, u), LIST(y, w), (StatementList){0});
    m->at = (Setting){.reals = LIST(x, y), .vectors = LIST(u)};
    ir_function(ir, function)->body = make_function_body(m, w, 1);
    VEC_PUSH(ir->arena, m->functions, function);
}

RandomProgram random_program(Arena *arena, uint64_t seed)
{
    Ir *ir = ir_new(arena);
    Maker m = {.ir = ir, .state = hash_mix(0, seed), .daring = seed % 2 ? 5 : 40};
    m.iterators[0] = LOCAL("i", INTEGER, 0);
    m.iterators[1] = LOCAL("j", INTEGER, 0);
    if (below(&m, 3))
        make_function(&m);

    ExprId p = VARIABLE("p"), q = VARIABLE("q");
    ExprId v = VECTOR("v", LENGTH), z = VECTOR("z", LENGTH);
    ExprId b = MATRIX("b", ROWS, LENGTH);
    m.at = (Setting){
        .reals = LIST(p, q), .vectors = LIST(v, z), .matrices = LIST(b), .is_entry = true};
    FunctionId entry = entry_of(ir, make_function_body(&m, LOCAL("s", REAL, 1), 3));

    double *values = ARENA_ARRAY(arena, double, ir->slot_count);
    for (Slot slot = 0; slot < ir->slot_count; slot++)
        values[slot] = make_number(&m);
    return (RandomProgram){ir, entry, values};
}
