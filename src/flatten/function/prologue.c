/* What a function does before and after its body (specification, 12.4.4). */
#include "flatten/function/function.h"
#include "flatten/statement/statement.h"
#include "ir/rewrite.h"

static ExprId number_text(Ir *ir, ExprId number)
{
    return expr_binary(ir, BUILTIN_FORMAT, number, expr_string(ir, ".0f"));
}

static Statement size_check(Flattener *fl, const Frame *frame, const Member *input, uint32_t which)
{
    Ir *ir = fl->ir;
    ExprId actual = expr_size(ir, input->local, which);
    const char *opening =
        text_format(fl->scratch, "size(%s, %u) in a call of '%s' must be ",
                    ir_local(ir, input->local)->name, which + 1, frame->class->name->text);
    ExprId parts[] = {number_text(ir, input->dimensions[which].size), expr_string(ir, ", but is "),
                      number_text(ir, actual)};
    ExprId message = expr_string(ir, opening);
    for (uint32_t i = 0; i < COUNT_OF(parts); i++)
        message = expr_binary(ir, BUILTIN_CONCATENATE, message, parts[i]);
    ExprId fits = expr_binary(ir, BUILTIN_EQUAL, actual, input->dimensions[which].size);
    return statement_assert(input->instance->span, fits, message);
}

void frame_check_inputs(Flattener *fl, const Frame *frame, StatementList *statements)
{
    VEC_EACH (item, frame->all) {
        const Member *member = *item;
        if (!member->is_input || member->contents->basis == BASIS_COMPOSITE)
            continue;
        for (uint32_t i = 0; i < member->rank; i++)
            if (member->dimensions[i].size != expr_size(fl->ir, member->local, i))
                VEC_PUSH(fl->ir->arena, *statements, size_check(fl, frame, member, i));
    }
}

typedef struct {
    Visitor visitor;
    Body body;
    bool ok;
} Entry;

static bool initialise(const Body *body, Member *member);

/* The fields of a record with a binding get their values together. */
static Member *bound_whole(Member *member)
{
    for (Member *around = member->parent; around; around = around->parent)
        if (around->contents->binding.value.expr)
            member = around;
    return member;
}

static bool initialise_read(Visitor *visitor, ExprId id)
{
    Entry *entry = (Entry *)visitor;
    Member *member = frame_member(entry->body.context.frame, id);
    if (member && entry->ok)
        entry->ok = initialise(&entry->body, bound_whole(member));
    return true;
}

static bool initialise_all_read(const Body *body, const Value *value)
{
    Flattener *fl = body->context.fl;
    Entry entry = {{fl->ir, fl->scratch, HAS_LOCAL, initialise_read, {0}}, *body, true};
    ExprList leaves = {0};
    value_exprs(fl, value, &leaves);
    VEC_EACH (leaf, leaves)
        visit(&entry.visitor, *leaf);
    return entry.ok;
}

/* The sizes that it starts with: none where it is flexible. */
static const Dimension *first_dimensions(Flattener *fl, const Member *member)
{
    Dimension *dimensions = ARENA_COPY(fl->scratch, Dimension, member->dimensions, member->rank);
    for (uint32_t i = 0; i < member->rank; i++)
        dimensions[i].size = member->declared[i] ? member->declared[i] : EXPR_ZERO;
    return dimensions;
}

static const Value *first_value(const Body *body, Member *member, const Value *target)
{
    Flattener *fl = body->context.fl;
    const Binding *binding = &member->contents->binding;
    if (!binding->value.expr) {
        double first = target->type.kind == KIND_ENUMERATION;
        const Value *zero = value_literal(fl, target->type, VARIABILITY_CONSTANT, first);
        return value_repeat(fl, zero, first_dimensions(fl, member), member->rank);
    }
    const Value *value = lower_binding(fl, body->context.frame, binding);
    if (!value)
        return NULL;
    /* A field's own default holds for each record of an array. */
    uint32_t outer = member->parent ? member->parent->rank : 0;
    if (value->rank < member->rank && member->rank - value->rank <= outer)
        value = value_repeat(fl, value, first_dimensions(fl, member), member->rank - value->rank);
    return value_for_target(
        fl, value, target, binding->span,
        text_format(fl->scratch, "the value of '%s'", member->instance->name->text));
}

static bool initialise_whole(const Body *body, Member *member)
{
    Flattener *fl = body->context.fl;
    Frame *frame = body->context.frame;
    bool is_bound = member->contents->binding.value.expr != NULL;
    if (!is_bound && member->rank == 0)
        return true;
    const Value *target = member_value(fl, frame, member);
    const Value *value = target ? first_value(body, member, target) : NULL;
    if (!value || !initialise_all_read(body, value))
        return false;
    Span span = member->instance->span;
    if (is_bound)
        assign_values(body, (ValueList){&target, 1, 1}, (ValueList){&value, 1, 1}, span);
    else
        body_add(body, statement_assign(span, member->local, value->expr));
    if (is_bound && target->type.kind == KIND_OBJECT && member->instance->is_protected)
        VEC_PUSH(fl->scratch, frame->objects, target);
    return true;
}

static bool initialise(const Body *body, Member *member)
{
    if (member->is_input || member->initialising == STEP_DONE)
        return true;
    if (member->initialising == STEP_RUNNING) {
        diag_error(body->context.fl->diags, member->instance->span,
                   "the size or value of '%s' depends on itself", member->instance->name->text);
        return false;
    }
    member->initialising = STEP_RUNNING;
    bool ok = true;
    if (member->contents->basis != BASIS_COMPOSITE || member->contents->binding.value.expr)
        ok = initialise_whole(body, member);
    else
        VEC_EACH (field, member->fields)
            ok &= initialise(body, *field);
    member->initialising = STEP_DONE;
    return ok;
}

bool frame_enter(Flattener *fl, Frame *frame, StatementList *statements)
{
    Body body = {.context = {.fl = fl, .frame = frame}, .statements = statements};
    bool ok = true;
    VEC_EACH (member, frame->members)
        ok &= member_value(fl, frame, *member) && initialise(&body, *member);
    return ok;
}

void frame_leave(Flattener *fl, const Frame *frame, StatementList *statements)
{
    for (uint32_t i = frame->objects.count; i-- > 0;)
        add_destructor(fl, frame->objects.items[i], frame->class->span, statements);
}
