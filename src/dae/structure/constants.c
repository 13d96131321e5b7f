#include "dae/structure/constants.h"

#include <math.h>

/* Of variables that each define the next, so that the walk does not recurse along the model. */
enum {
    LONGEST_CHAIN = 32
};

/* Folds the expressions of the model, or those of one call. */
typedef struct {
    Rewriter rewriter;
    Constants *constants;
    Map place_of;   /* by scalar local: its place in `values` */
    ExprId *values; /* literals, or EXPR_NONE for what may vary */
} Folder;

struct Constants {
    Folder folder;
    Valuer *parameters;
    Map definitions; /* by access */
    uint32_t chain;
    Map is_running; /* by FunctionId */
    Map result_of;  /* by a call whose arguments are literals or the function's own inputs */
    VEC(const ExprId *) results;
};

static ExprId fold(Rewriter *rewriter, ExprId id);
static const ExprId *fold_call(Folder *caller, ExprId call);
static bool follow(Folder *folder, StatementList statements);

static Folder folder_of(Constants *constants, Ir *ir, Arena *scratch)
{
    return (Folder){.rewriter = {ir, scratch, HAS_VARIABLE | HAS_LOCAL | HAS_CALL, fold, {0}},
                    .constants = constants};
}

/* A literal, or EXPR_NONE. */
static ExprId known(Folder *folder, ExprId id)
{
    ExprId value = rewrite(&folder->rewriter, id);
    return expr_is_literal(folder->rewriter.ir, value, NULL) ? value : EXPR_NONE;
}

/* Statements */

/* The value takes the local's type, so that equal values have equal ids. */
static void assign(Folder *folder, ExprId target, ExprId value)
{
    Ir *ir = folder->rewriter.ir;
    uint32_t place = map_get(&folder->place_of, target);
    if (place == NO_INDEX)
        return;
    double number = ir_expr(ir, value).number + 0.0; /* and -0 is 0 */
    folder->values[place] = value ? expr_literal(ir, ir_expr(ir, target).type, number) : EXPR_NONE;
}

static bool follow_branches(Folder *folder, const Statement *statement)
{
    const Ir *ir = folder->rewriter.ir;
    ExprId condition = known(folder, statement->branch.condition);
    if (condition)
        return follow(folder, expr_is(ir, condition, 0) ? statement->branch.otherwise
                                                        : statement->branch.body);
    Folder other = *folder;
    other.values =
        ARENA_COPY(folder->rewriter.scratch, ExprId, folder->values, folder->place_of.count);
    if (!follow(folder, statement->branch.body) || !follow(&other, statement->branch.otherwise))
        return false;
    for (uint32_t i = 0; i < folder->place_of.count; i++)
        if (folder->values[i] != other.values[i])
            folder->values[i] = EXPR_NONE;
    return true;
}

static bool follow_statement(Folder *folder, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        assign(folder, statement->assign.target, known(folder, statement->assign.value));
        return true;
    case STATEMENT_CALL: {
        const ExprId *outputs = fold_call(folder, statement->call.call);
        for (uint32_t i = 0; i < statement->call.targets.count; i++)
            assign(folder, statement->call.targets.items[i], outputs ? outputs[i] : EXPR_NONE);
        return true;
    }
    case STATEMENT_IF:
        return follow_branches(folder, statement);
    default:
        return statement->kind == STATEMENT_ASSERT;
    }
}

/* False at a loop, a jump or external code, after which nothing is known. */
static bool follow(Folder *folder, StatementList statements)
{
    VEC_EACH (statement, statements) {
        folder->rewriter.done = (Map){0};
        if (!follow_statement(folder, statement))
            return false;
    }
    return true;
}

/* Calls */

typedef struct {
    Visitor visitor;
    Map place_of;
    ExprList all;
} Locals;

static bool place_local(Visitor *visitor, ExprId id)
{
    Locals *locals = (Locals *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_LOCAL && node.rank == 0) {
        map_put(visitor->scratch, &locals->place_of, id, locals->all.count);
        VEC_PUSH(visitor->scratch, locals->all, id);
    }
    return true;
}

static const ExprId *follow_body(Constants *constants, Expr call)
{
    Ir *ir = constants->folder.rewriter.ir;
    Arena *arena = constants->folder.rewriter.scratch;
    const Function *function = ir_function(ir, call.index);
    Folder folder = folder_of(constants, ir, arena_new(arena));
    Locals locals = {.visitor = {ir, folder.rewriter.scratch, HAS_LOCAL, place_local, {0}}};
    visit_statements(&locals.visitor, function->body);
    folder.place_of = locals.place_of;
    folder.values = ARENA_ARRAY(folder.rewriter.scratch, ExprId, locals.all.count);
    VEC_EACH (local, locals.all)
        assign(&folder, *local, ir_expr(ir, *local).type == TYPE_REAL ? EXPR_ZERO : EXPR_NONE);
    for (uint32_t i = 0; i < call.count; i++)
        assign(&folder, function->inputs.items[i],
               expr_is_literal(ir, call.operands[i], NULL) ? call.operands[i] : EXPR_NONE);

    ExprId *outputs = ARENA_ARRAY(arena, ExprId, function->outputs.count);
    bool is_followed = follow(&folder, function->body);
    folder.rewriter.done = (Map){0};
    for (uint32_t i = 0; is_followed && i < function->outputs.count; i++)
        outputs[i] = known(&folder, function->outputs.items[i]);
    arena_free(folder.rewriter.scratch);
    return outputs;
}

/* Calls that differ only in what varies become the same. */
static ExprId with_known_arguments(Folder *caller, Expr call)
{
    Ir *ir = caller->rewriter.ir;
    ExprId *arguments = ARENA_ARRAY(caller->rewriter.scratch, ExprId, call.count);
    for (uint32_t i = 0; i < call.count; i++) {
        ExprId value = known(caller, call.operands[i]);
        arguments[i] = value ? value : ir_function(ir, call.index)->inputs.items[i];
    }
    return expr_call(ir, call.index, arguments);
}

/* For each output a literal or EXPR_NONE; NULL for a call within itself. */
static const ExprId *fold_call(Folder *caller, ExprId call)
{
    Constants *constants = caller->constants;
    const Ir *ir = caller->rewriter.ir;
    Arena *arena = constants->folder.rewriter.scratch;
    FunctionId function = ir_expr(ir, call).index;
    if (map_get(&constants->is_running, function) == true)
        return NULL;
    call = with_known_arguments(caller, ir_expr(ir, call));
    if (map_get(&constants->result_of, call) == NO_INDEX) {
        map_put(arena, &constants->is_running, function, true);
        const ExprId *outputs = follow_body(constants, ir_expr(ir, call));
        map_put(arena, &constants->is_running, function, false);
        map_put(arena, &constants->result_of, call, constants->results.count);
        VEC_PUSH(arena, constants->results, outputs);
    }
    return constants->results.items[map_get(&constants->result_of, call)];
}

/* Expressions. Each gives EXPR_NONE for what may vary. */

static ExprId fold_access(Folder *folder, ExprId id)
{
    Constants *constants = folder->constants;
    Rewriter *rewriter = &folder->rewriter;
    Slot slot = ir_expr_slot(rewriter->ir, id);
    if (slot == NO_INDEX)
        return EXPR_NONE;
    const Variable *variable = ir_variable_at(rewriter->ir, slot);
    if (variable->variability < VARIABILITY_DISCRETE) {
        double number = valuer_number(constants->parameters, id);
        return isnan(number) ? EXPR_NONE : expr_literal(rewriter->ir, variable->type, number);
    }
    ExprId definition = constants_definition(constants, id);
    if (!definition || constants->chain == LONGEST_CHAIN)
        return EXPR_NONE;
    map_put(rewriter->scratch, &rewriter->done, id, id); /* a cycle ends here */
    constants->chain++;
    ExprId value = known(folder, definition);
    constants->chain--;
    return value;
}

static ExprId fold_node(Folder *folder, ExprId id, Expr node)
{
    switch (node.kind) {
    case EXPR_VARIABLE:
    case EXPR_ELEMENT:
        return fold_access(folder, id);
    case EXPR_LOCAL: {
        uint32_t place = map_get(&folder->place_of, id);
        return place == NO_INDEX ? EXPR_NONE : folder->values[place];
    }
    case EXPR_OUTPUT: {
        const ExprId *outputs = fold_call(folder, node.operands[0]);
        return outputs ? outputs[node.index] : EXPR_NONE;
    }
    case EXPR_SUM: /* most end at their first term, and the rest is not even looked at */
        for (uint32_t i = 0; i < node.count; i++)
            if (!known(folder, node.operands[i]))
                return EXPR_NONE;
        return rewrite_operands(&folder->rewriter, id);
    case EXPR_BUILTIN:
    case EXPR_IF:
        return rewrite_operands(&folder->rewriter, id);
    default:
        return EXPR_NONE;
    }
}

static ExprId fold(Rewriter *rewriter, ExprId id)
{
    Expr node = ir_expr(rewriter->ir, id);
    ExprId value = node.rank == 0 ? fold_node((Folder *)rewriter, id, node) : EXPR_NONE;
    return value && expr_is_literal(rewriter->ir, value, NULL) ? value : id;
}

/* With charts, an equation of this structure says nothing about the next. */
static void read_definitions(Constants *constants, const Planner *planner)
{
    const Charts *charts = &planner->dae->model->charts;
    if (charts->charts.count + charts->actions.count > 0)
        return;
    VEC_EACH (equation, planner->equations)
        if (equation->kind == EQUATION_SOLVE &&
            ir_expr_slot(planner->ir, equation->left) != NO_INDEX &&
            !constants_definition(constants, equation->left))
            map_put(planner->scratch, &constants->definitions, equation->left, equation->right);
}

Constants *constants_new(Planner *planner, Valuer *parameters)
{
    Constants *constants = ARENA_NEW(planner->scratch, Constants);
    constants->folder = folder_of(constants, planner->ir, planner->scratch);
    constants->parameters = parameters;
    read_definitions(constants, planner);
    return constants;
}

ExprId constants_fold(Constants *constants, ExprId id)
{
    return rewrite(&constants->folder.rewriter, id);
}

ExprId constants_definition(const Constants *constants, ExprId id)
{
    ExprId definition = map_get(&constants->definitions, id);
    return definition == NO_INDEX ? EXPR_NONE : definition;
}
