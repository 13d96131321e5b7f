/* The bindings of parameters and constants, and their evaluation during translation.
 *
 * A constant is always evaluated. A parameter keeps its binding as an expression, so that a run can
 * change it, unless the translation needs its value or it has the annotation Evaluate = true. A
 * parameter with fixed = false has no binding, and is an unknown of the initialisation. */
#include "base/limit.h"
#include "base/verify.h"
#include "external/external.h"
#include "flatten/annotation.h"
#include "flatten/chart/chart.h"
#include "flatten/component/supplied.h"
#include "flatten/connect/connect.h"
#include "flatten/equation/equation.h"
#include "flatten/expression/lowering.h"
#include "ir/print.h"
#include "ir/rewrite.h"

#include <math.h>

/* Tolerates a Real for an Integer, as in `parameter Integer half = n/2`, and an Integer for an
 * enumeration. The number is evaluated, and must be one that the type has. Any other value is
 * returned as it is. */
static const Value *as_whole_number(Flattener *fl, const Value *value, Type wanted, Span span)
{
    bool is_literal = wanted.kind == KIND_ENUMERATION && value->type.kind == KIND_INTEGER;
    if (!(is_literal || (wanted.kind == KIND_INTEGER && value->type.kind == KIND_REAL)) ||
        value->rank || value->variability > VARIABILITY_PARAMETER || fl->diags->is_strict)
        return value;
    double number;
    if (!expr_is_literal(fl->ir, try_evaluate(&(LowerContext){.fl = fl}, value->expr), &number) ||
        number != floor(number) ||
        (is_literal && (number < 1 || number > type_literals(fl, wanted).count)))
        return value;
    diag_tolerate(fl->diags, span, "this value must be %s, but is %s", type_name(fl, wanted),
                  type_name(fl, value->type));
    return value_literal(fl, wanted, value->variability, number);
}

const Value *binding_value(Flattener *fl, const Component *component, const Value *like)
{
    const Binding *binding = &component->contents->binding;
    const Value *value = declared_variability(component->contents) > VARIABILITY_PARAMETER
                             ? lower_binding_equation(fl, binding)
                             : lower_binding(fl, NULL, binding);
    if (!value)
        return NULL;
    const char *name = component_name(fl, component->instance);
    value = value_convert(fl, as_whole_number(fl, value, like->type, binding->span), like,
                          binding->span, text_format(fl->scratch, "the value of '%s'", name));
    return value && value->type.kind == KIND_INTEGER
               ? value_with_expr(fl, value, with_overflow_checks(fl, value->expr))
               : value;
}

/* Constants */

static const Value *constant_from_start(Flattener *fl, const Component *component,
                                        const Value *like)
{
    Span span = component->instance->span;
    ExprId start = EXPR_NONE;
    if (!lower_declared_attribute(fl, component, ATTRIBUTE_START, &start) ||
        !diag_tolerate_if(fl->diags, start && !like->rank, span, "the constant '%s' has no value",
                          component->name))
        return NULL;
    diag_hint(fl->diags, "its start value is taken: write that as its value");
    start = evaluate_expr(fl, start, span, "the start value of a constant");
    return start ? value_with_expr(fl, like, start) : NULL;
}

const Value *constant_value(Flattener *fl, const Component *component, const Value *like)
{
    const Binding *binding = &component->contents->binding;
    const char *name = component_name(fl, component->instance);
    if (dimensions_product(fl->ir, like->dimensions, like->rank) == 0 && !binding->value.expr)
        return like;
    if (!binding->value.expr)
        return constant_from_start(fl, component, like);
    const Value *value = binding_value(fl, component, like);
    if (!value)
        return NULL;
    /* A field of a record has the variability of the call that makes the whole record, which may be
     * a parameter expression. */
    Variability allowed = binding->selectors.count ? VARIABILITY_PARAMETER : VARIABILITY_CONSTANT;
    if (value->variability > allowed) {
        bool is_accepted = diag_tolerate_if(
            fl->diags, value->variability == VARIABILITY_PARAMETER, binding->span,
            "the value of the constant '%s' is not constant", component->instance->name->text);
        diag_hint(fl->diags, value->variability == VARIABILITY_PARAMETER
                                 ? "it reads a parameter: declare this as a parameter too"
                                 : "it varies in time: remove 'constant'");
        if (!is_accepted)
            return NULL;
    }
    ExprId known = evaluate_expr(fl, value->expr, binding->span,
                                 text_format(fl->scratch, "the value of '%s'", name));
    return known ? value_with_expr(fl, like, known) : NULL;
}

/* Parameters */

static bool holds_false(const Ir *ir, ExprId literals)
{
    Expr node = ir_expr(ir, literals);
    for (uint32_t i = 0; node.kind == EXPR_ARRAY && i < node.count; i++)
        if (holds_false(ir, node.operands[i]))
            return true;
    return literals == EXPR_FALSE;
}

static bool bind_parameter(Flattener *fl, Component *component)
{
    const Binding *binding = &component->contents->binding;
    Variable *variable = ir_variable(fl->ir, component->var);
    if (!lower_attribute(fl, component, ATTRIBUTE_FIXED, &variable->fixed))
        return false;
    if (variable->fixed && holds_false(fl->ir, variable->fixed))
        return true;
    if (!binding->value.expr) {
        DiagMark mark = diag_mark(fl->diags);
        variable->binding = variable_start(fl, component->var);
        return !diag_failed_since(fl->diags, mark);
    }
    const Value *value = binding_value(fl, component, component->value);
    if (value && value->variability > VARIABILITY_PARAMETER) {
        diag_error(fl->diags, binding->span, "the value of the parameter '%s' varies in time",
                   variable->name);
        diag_hint(fl->diags, "a parameter may depend only on parameters and constants");
        return false;
    }
    variable->binding = value ? value->expr : EXPR_NONE;
    return value != NULL;
}

/* Lowers a parameter's binding, once. Afterwards its variable has a binding unless it has fixed =
 * false. */
static bool ensure_bound(Flattener *fl, Component *component)
{
    if (job_start(fl, &component->binding_job, component->instance, "the value of"))
        job_finish(fl, &component->binding_job, bind_parameter(fl, component));
    return job_is_done(&component->binding_job);
}

void report_hidden_causes(Flattener *fl, DiagMark start)
{
    VEC(Component *) faulty = {0};
    bool was_hidden = false;
    for (uint32_t i = 0; i < fl->components->by_instance.count; i++) {
        Component *component = fl->components->by_instance.items[i];
        if (!component || component->binding_job.stage != JOB_FAILED)
            continue;
        DiagMark mark = diag_mark(fl->diags);
        if (!ensure_bound(fl, component)) {
            VEC_PUSH(fl->scratch, faulty, component);
            was_hidden |= component->binding_job.is_repeated;
        }
        diag_rewind(fl->diags, mark);
    }
    if (!was_hidden)
        return;
    diag_rewind(fl->diags, start);
    VEC_EACH (component, faulty)
        ensure_bound(fl, *component);
}

ExprId standard_constructor_call(Flattener *fl, VarId object)
{
    const Variable *variable = ir_variable(fl->ir, object);
    if (!ensure_bound(fl, variable_component(fl, object)) || !variable->binding)
        return EXPR_NONE;
    Expr output = ir_expr(fl->ir, variable->binding);
    if (output.kind != EXPR_OUTPUT)
        return EXPR_NONE;
    VEC_EACH (statement, ir_function(fl->ir, ir_expr(fl->ir, output.operands[0]).index)->body)
        if (statement->kind == STATEMENT_EXTERNAL && external_is_standard(statement->external))
            return variable->binding;
    return EXPR_NONE;
}

bool is_left_to_initialisation(Flattener *fl, VarId parameter)
{
    return ensure_bound(fl, variable_component(fl, parameter)) &&
           !ir_variable(fl->ir, parameter)->binding;
}

static bool evaluate_parameter(Flattener *fl, Component *component)
{
    Variable *variable = ir_variable(fl->ir, component->var);
    const Binding *binding = &component->contents->binding;
    ExprId known =
        evaluate_expr(fl, variable->binding, binding->value.expr ? binding->span : variable->span,
                      text_format(fl->scratch, "the value of '%s'", variable->name));
    if (!known)
        return false;
    variable->binding = known;
    variable->flags |= VAR_EVALUATED;
    component->value = value_with_expr(fl, component->value, known);
    return true;
}

typedef struct {
    Visitor visitor;
    IndexList waiting; /* a stack of parameters, each below those that it reads */
} ParameterChain;

static bool add_to_chain(Visitor *visitor, ExprId id)
{
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_VARIABLE &&
        ir_variable(visitor->ir, node.index)->variability <= VARIABILITY_PARAMETER)
        VEC_PUSH(visitor->scratch, ((ParameterChain *)visitor)->waiting, node.index);
    return true;
}

/* Evaluates all the parameters that `first` depends on, in depth-first post-order and with a stack
 * of its own, so that a long chain of bindings does not exhaust the C stack. It may evaluate a
 * parameter that only an unused branch reads, so it reports no errors. */
static void evaluate_chain(Flattener *fl, VarId first)
{
    ParameterChain chain = {{fl->ir, fl->scratch, HAS_VARIABLE, add_to_chain, {0}}, {0}};
    Map opened = {0};
    DiagMark mark = diag_mark(fl->diags);
    visit(&chain.visitor, ir_variable(fl->ir, first)->binding);
    while (chain.waiting.count) {
        VarId var = VEC_LAST(chain.waiting);
        Component *component = variable_component(fl, var);
        if (map_get(&opened, var) != NO_INDEX) {
            chain.waiting.count--;
            parameter_value(fl, var, component->instance->span);
            continue;
        }
        map_put(fl->scratch, &opened, var, 0);
        if (ensure_bound(fl, component) && ir_variable(fl->ir, var)->binding)
            visit(&chain.visitor, ir_variable(fl->ir, var)->binding);
    }
    diag_rewind(fl->diags, mark);
}

ExprId parameter_value(Flattener *fl, VarId parameter, Span use)
{
    Component *component = variable_component(fl, parameter);
    assert(component && "helper variables are never evaluated");
    const Variable *variable = ir_variable(fl->ir, parameter);
    Span given = new_override_span(component);
    if (given.source) {
        diag_error(fl->diags, use,
                   "the value of '%s' is needed to translate the model, so 'new' cannot give it",
                   variable->name);
        diag_note(fl->diags, given, "it is given here");
        diag_hint(fl->diags, "move this to the declaration of the dynamic component");
        return EXPR_NONE;
    }
    if (!ensure_bound(fl, component))
        return EXPR_NONE;
    if (!variable->binding || variable->type == TYPE_OBJECT) {
        diag_error(fl->diags, use,
                   "the value of '%s' is needed to translate the model, but is found only when "
                   "the run begins",
                   variable->name);
        diag_note(fl->diags, variable->span,
                  variable->binding ? "it is an external object" : "it has fixed = false");
        return EXPR_NONE;
    }
    if (job_start(fl, &component->evaluation_job, component->instance, "the value of")) {
        /* Recursion is the usual way, because it evaluates only what is needed. It gives way when a
         * quarter of the allowed depth is used, which leaves room for the jobs that follow. */
        if (fl->running_jobs == LIMIT_WAITING_JOBS / 4)
            evaluate_chain(fl, parameter);
        job_finish(fl, &component->evaluation_job, evaluate_parameter(fl, component));
    }
    return job_is_done(&component->evaluation_job) ? variable->binding : EXPR_NONE;
}

/* The annotation may stand on the parameter, on its type, or on a record around it. */
static bool wants_evaluation(Flattener *fl, const Component *component)
{
    for (Instance *at = component->instance; at->kind != INSTANCE_CLASS; at = at->parent) {
        const InstanceContents *contents = instance_contents(fl->tree, at);
        if (!(contents->prefixes & AST_PREFIX_PARAMETER))
            break;
        if (at->kind == INSTANCE_COMPONENT &&
            annotation_is_true(fl, at->declaration->description.annotation, FLAG_EVALUATE))
            return true;
    }
    return class_annotation_is_true(fl, component->contents, FLAG_EVALUATE);
}

void apply_evaluate_annotation(Flattener *fl, Component *component)
{
    if (!(component->contents->prefixes & AST_PREFIX_PARAMETER) || !wants_evaluation(fl, component))
        return;
    DiagMark mark = diag_mark(fl->diags);
    if (!parameter_value(fl, component->var, component->instance->span))
        diag_rewind(fl->diags, mark);
}

static void report_missing_value(Flattener *fl, const Component *component)
{
    const Variable *variable = ir_variable(fl->ir, component->var);
    if (is_borrowed_object(fl, component))
        return;
    if (variable->type == TYPE_OBJECT) {
        diag_error(fl->diags, variable->span, "the external object '%s' is never constructed",
                   variable->name);
        diag_hint(fl->diags, "bind it to a call of its class");
    } else {
        diag_warning(fl->diags, variable->span,
                     "the parameter '%s' has no value, so it takes its start value, %s",
                     variable->name, expr_excerpt(fl->scratch, fl->ir, variable->binding));
        diag_note_about_use(fl->diags);
    }
}

/* With fixed = false, a binding is an equation of the initialisation (specification, 8.6). */
static void add_initial_binding(Flattener *fl, const Component *component)
{
    const Value *value = binding_value(fl, component, component->value);
    if (!value)
        return;
    EquationBuffer buffer = {0};
    buffer_equate(fl, &buffer, component->value->expr, value->expr,
                  component->contents->binding.span, false);
    buffer_commit(fl, &buffer, component_name(fl, component->instance->parent), true);
}

/* Lets `new` give the parameter its value. check_creations later makes sure that each `new` does so
 * if there is no other value. */
static void leave_to_new(Flattener *fl, const Component *component)
{
    Variable *variable = ir_variable(fl->ir, component->var);
    const InstanceContents *contents = component->contents;
    if (!contents->binding.value.expr && !contents->attributes[ATTRIBUTE_START].value.expr)
        variable->flags |= VAR_SET_BY_NEW;
    variable->binding = apply_new_override(fl, component, BINDING, variable->binding);
}

void define_parameter(Flattener *fl, Component *component)
{
    Variable *variable = ir_variable(fl->ir, component->var);
    bool is_given = component->contents->binding.value.expr != NULL;
    if (variable->variability == VARIABILITY_CONSTANT) {
        variable->binding = component->value->expr;
        if (variable->fixed && holds_false(fl->ir, variable->fixed))
            diag_error(fl->diags, variable->span, "the constant '%s' cannot have fixed = false",
                       variable->name);
    } else if (!ensure_bound(fl, component)) {
        return;
    } else if (!variable->binding && is_given) {
        add_initial_binding(fl, component);
    } else if (variable->binding && variable->part && variable->type != TYPE_OBJECT &&
               !(variable->flags & VAR_EVALUATED)) {
        leave_to_new(fl, component);
    } else if (variable->binding && !is_given && variable->size &&
               !is_supplied(fl, SUPPLIED_VALUE, component->var)) {
        report_missing_value(fl, component);
    }
    read_key(fl, component);
}
