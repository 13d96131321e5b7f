/* infer.c: nothing declares the variables of a prompt, so one that a statement assigns has the type
 * of its first value, and is Real rather than Integer if any of its values is. */
#include "flatten/function/function.h"
#include "session/turn.h"

typedef struct {
    Turn *turn;
    bool has_changed;
} Inference;

static void make_local(Inference *inference, Name name, const Value *like)
{
    Turn *turn = inference->turn;
    const Value *local = value_over_locals(&turn->fl, like, name->text);
    frame_adopt(&turn->fl, turn->body.context.frame, local);
    turn_name(turn, (Named){name, local, true});
    inference->has_changed = true;
}

static bool is_iterator(const Context *context, Name name)
{
    for (const Iteration *iteration = context->iterations; iteration; iteration = iteration->outer)
        if (iteration->name == name)
            return true;
    return false;
}

/* `value` is NULL where it could not be lowered yet. */
static void infer_target(Inference *inference, const Context *context, const AstExpr *target,
                         const Value *value)
{
    Turn *turn = inference->turn;
    if (!target || target->kind != AST_REFERENCE)
        return;
    Name name = target->path.parts.items[0].name;
    if (is_iterator(context, name))
        return;
    const Named *named = turn_named(turn, name);
    if (!named || !named->is_assigned) {
        const Value *first = turn_recall(turn, name);
        if (!first && !(plain_name(target) && value))
            return;
        make_local(inference, name, first ? first : value);
    }
    Value *present = value_copy(&turn->fl, turn_named(turn, name)->value);
    if (value && value->type.kind == KIND_REAL && present->type.kind == KIND_INTEGER) {
        present->type = value->type;
        make_local(inference, name, present);
    }
}

static void infer_assignment(Inference *inference, const Context *context, const AstClause *clause)
{
    const AstExpr *left = clause->pair.left;
    if (left->kind != AST_TUPLE) {
        infer_target(inference, context, left, lower(context, clause->pair.right));
        return;
    }
    LoweredCall call = {0};
    bool is_lowered = lower_call(context, clause->pair.right, &call);
    for (uint32_t i = 0; i < left->items.count; i++)
        infer_target(inference, context, left->items.items[i],
                     is_lowered && i < call.outputs.count ? call.outputs.items[i] : NULL);
}

static void infer_all(Inference *inference, const Context *context, AstClauseList clauses);

static void infer_loop(Inference *inference, Context context, const AstClause *clause)
{
    Flattener *fl = context.fl;
    VEC_EACH (iterator, clause->loop.iterators) {
        const Value *range = lower_range(&context, iterator, clause->loop.body, NULL);
        if (!range)
            return;
        const Value *item = value_item(fl, range, new_iterator(fl));
        Iteration iteration = {iterator->name, value_raise(fl, item, VARIABILITY_DISCRETE),
                               context.iterations};
        context.iterations = ARENA_COPY(fl->scratch, Iteration, &iteration, 1);
    }
    infer_all(inference, &context, clause->loop.body);
}

static void infer_all(Inference *inference, const Context *context, AstClauseList clauses)
{
    VEC_EACH (item, clauses) {
        const AstClause *clause = *item;
        if (clause->kind == AST_CLAUSE_ASSIGN)
            infer_assignment(inference, context, clause);
        else if (clause->kind == AST_CLAUSE_FOR)
            infer_loop(inference, *context, clause);
        else if (clause->kind == AST_CLAUSE_IF || clause->kind == AST_CLAUSE_WHILE)
            VEC_EACH (branch, clause->branches)
                infer_all(inference, context, branch->body);
    }
}

static void give_first_value(Turn *turn, Named named)
{
    Flattener *fl = &turn->fl;
    const Value *first = turn_recall(turn, named.name);
    Body prologue = turn->body;
    prologue.statements = &turn->prologue;
    if (first)
        assign_values(&prologue, (ValueList){&named.value, 1, 1},
                      (ValueList){(const Value *[]){value_coerce(fl, first, named.value)}, 1, 1},
                      turn->span);
}

/* Each round but the last finds a variable or widens one. Errors are left for the translation. */
void infer_assigned(Turn *turn, const AstClause *statement)
{
    DiagMark mark = diag_mark(turn->fl.diags);
    for (Inference inference = {turn, true}; inference.has_changed;) {
        inference.has_changed = false;
        infer_all(&inference, &turn->body.context, (AstClauseList){&statement, 1, 1});
        diag_rewind(turn->fl.diags, mark);
    }
    VEC_EACH (named, turn->named)
        if (named->is_assigned)
            give_first_value(turn, *named);
}
