/* Type inference for statements at the prompt, where variables need no declaration. A variable has
 * the type of its first value, and is widened from Integer to Real if any value that it is assigned
 * is Real. The statement is scanned until no type changes. */
#include "flatten/function/function.h"
#include "session/wrapper.h"

typedef struct {
    EntryWrapper *wrapper;
    bool has_changed;
} TypeInference;

static void make_local(TypeInference *inference, Name name, const Value *like)
{
    EntryWrapper *wrapper = inference->wrapper;
    const Value *local = value_with_new_locals(&wrapper->fl, like, name->text);
    frame_add_locals(&wrapper->fl, wrapper->body.context.frame, local);
    wrapper_bind(wrapper, (EntryVariable){name, local, true});
    inference->has_changed = true;
}

static bool is_iterator(const LowerContext *context, Name name)
{
    for (const IteratorBinding *bound = context->iterators; bound; bound = bound->outer)
        if (bound->name == name)
            return true;
    return false;
}

/* `value` is NULL if the right side could not be lowered yet. */
static void infer_target(TypeInference *inference, const LowerContext *context,
                         const AstExpr *target, const Value *value)
{
    EntryWrapper *wrapper = inference->wrapper;
    if (!target || target->kind != AST_REFERENCE)
        return;
    Name name = target->path.parts.items[0].name;
    if (is_iterator(context, name))
        return;
    const EntryVariable *variable = wrapper_find(wrapper, name);
    if (!variable || !variable->is_assigned) {
        const Value *first = wrapper_stored_value(wrapper, name);
        if (!first && !(plain_name(target) && value))
            return;
        make_local(inference, name, first ? first : value);
    }
    Value *present = value_copy(&wrapper->fl, wrapper_find(wrapper, name)->value);
    if (value && value->type.kind == KIND_REAL && present->type.kind == KIND_INTEGER) {
        present->type = value->type;
        make_local(inference, name, present);
    }
}

static void infer_assignment(TypeInference *inference, const LowerContext *context,
                             const AstClause *clause)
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

static void infer_all(TypeInference *inference, const LowerContext *context, AstClauseList clauses);

static void infer_loop(TypeInference *inference, LowerContext context, const AstClause *clause)
{
    Flattener *fl = context.fl;
    VEC_EACH (iterator, clause->loop.iterators) {
        const Value *range = lower_range(&context, iterator, clause->loop.body, NULL);
        if (!range)
            return;
        const Value *item = value_item(fl, range, new_iterator(fl));
        IteratorBinding bound = {iterator->name,
                                 value_raise_variability(fl, item, VARIABILITY_DISCRETE),
                                 context.iterators};
        context.iterators = ARENA_COPY(fl->scratch, IteratorBinding, &bound, 1);
    }
    infer_all(inference, &context, clause->loop.body);
}

static void infer_all(TypeInference *inference, const LowerContext *context, AstClauseList clauses)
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

static void give_first_value(EntryWrapper *wrapper, EntryVariable variable)
{
    Flattener *fl = &wrapper->fl;
    const Value *first = wrapper_stored_value(wrapper, variable.name);
    BodyContext prologue = wrapper->body;
    prologue.statements = &wrapper->prologue;
    if (first)
        assign_values(&prologue, (ValueList){&variable.value, 1, 1},
                      (ValueList){(const Value *[]){value_coerce(fl, first, variable.value)}, 1, 1},
                      wrapper->span);
}

/* Each round but the last finds a variable or widens one, so the loop ends. Errors are withdrawn
 * here, and reported when the statement is lowered. */
void infer_assigned(EntryWrapper *wrapper, const AstClause *statement)
{
    DiagMark mark = diag_mark(wrapper->fl.diags);
    for (TypeInference inference = {wrapper, true}; inference.has_changed;) {
        inference.has_changed = false;
        infer_all(&inference, &wrapper->body.context, (AstClauseList){&statement, 1, 1});
        diag_rewind(wrapper->fl.diags, mark);
    }
    VEC_EACH (variable, wrapper->variables)
        if (variable->is_assigned)
            give_first_value(wrapper, *variable);
}
