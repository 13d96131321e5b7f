/* Translates functions and record constructors (specification, chapter 12). Start at
 * function_signature.
 *
 * Each is translated when it is first called, once for each choice of functions among its
 * arguments. The signature is complete before the body is lowered, so a function may be
 * recursive. */
#include "flatten/function/function.h"

#include "flatten/annotation.h"
#include "flatten/expression/lowering.h"
#include "flatten/job.h"
#include "flatten/statement/statement.h"

/* Restrictions */

static const char *component_fault(const Instance *component, const InstanceContents *contents)
{
    bool is_formal = contents->prefixes & (AST_PREFIX_INPUT | AST_PREFIX_OUTPUT);
    AstRestriction kind = contents->restriction;
    if (kind == AST_IS_MODEL || kind == AST_IS_BLOCK || kind == AST_IS_CONNECTOR)
        return "is a model, a block or a connector, which a function cannot hold";
    if (component->declaration->prefixes & (AST_PREFIX_INNER | AST_PREFIX_OUTER))
        return "is in a function, so it can be neither inner nor outer";
    if (is_formal && component->is_protected)
        return "is an input or an output, so it cannot be protected";
    return NULL;
}

static void check_bodies(Flattener *fl, const Instance *class, const InstanceContents *contents)
{
    uint32_t bodies = 0;
    VEC_EACH (ancestor, contents->hierarchy)
        bodies |= ancestor->definition->external != NULL;
    VEC_EACH (item, contents->sections) {
        const AstSection *section = item->section;
        if (!section->is_algorithm) {
            diag_error(fl->diags, section->span, "a function cannot have equations");
            diag_hint(fl->diags, "write 'algorithm', and assign with ':='");
        } else if (section->is_initial) {
            diag_error(fl->diags, section->span, "a function cannot have an initial algorithm");
        } else if (++bodies > 1) {
            diag_error(fl->diags, section->span,
                       "'%s' can have only one algorithm section or external clause",
                       class->name->text);
        }
    }
}

/* Checks the restrictions on what a function may contain (specification, 12.2). */
static bool check_function(Flattener *fl, const Instance *class, const InstanceContents *contents)
{
    DiagMark mark = diag_mark(fl->diags);
    check_bodies(fl, class, contents);
    VEC_EACH (component, contents->components) {
        const InstanceContents *own = instance_contents(fl->tree, *component);
        if (!own)
            return false;
        const char *fault = component_fault(*component, own);
        if (fault)
            diag_error(fl->diags, (*component)->span, "'%s' %s", (*component)->name->text, fault);
        else if (!(own->prefixes & (AST_PREFIX_INPUT | AST_PREFIX_OUTPUT)) &&
                 !(*component)->is_protected)
            diag_tolerate(fl->diags, (*component)->span,
                          "'%s' is neither an input nor an output, so it belongs after 'protected'",
                          (*component)->name->text);
    }
    return !diag_failed_since(fl->diags, mark);
}

/* The table of translations */

typedef struct {
    LazyJob job;
    bool is_callable; /* The signature is complete, though the body may not be. */
    Signature signature;
} FunctionTranslation;

struct Functions {
    Names *keys; /* interns the text that describes a choice of function arguments */
    Map by_key;
    VEC(FunctionTranslation *) translations;
};

struct Functions *functions_new(Arena *arena)
{
    struct Functions *functions = ARENA_NEW(arena, struct Functions);
    functions->keys = names_new(arena);
    return functions;
}

/* Signatures */

static void add_locals(Flattener *fl, const Value *value, ExprList *locals)
{
    ValueList leaves = {0};
    value_leaves(fl, value, &leaves);
    VEC_EACH (leaf, leaves)
        VEC_PUSH(fl->ir->arena, *locals, (*leaf)->expr);
}

/* Returns the value as a caller sees it, without the sizes that are known only after the function
 * has run. */
static const Value *as_result(Flattener *fl, const FunctionFrame *frame, const Value *value)
{
    Value *result = value_copy(fl, value);
    Dimension *dimensions = ARENA_COPY(fl->scratch, Dimension, value->dimensions, value->rank);
    for (uint32_t i = 0; i < value->rank; i++) {
        Expr size = ir_expr(fl->ir, dimensions[i].size);
        const FrameMember *of =
            size.kind == EXPR_SIZE ? frame_member(frame, size.operands[0]) : NULL;
        if (of && !of->is_input)
            dimensions[i].size = EXPR_NONE;
    }
    result->dimensions = dimensions;

    VEC_EACH (field, result->fields)
        field->value = as_result(fl, frame, field->value);
    return result;
}

static bool reads_member(Flattener *fl, const Value *value)
{
    ExprList exprs = {0};
    value_exprs(fl, value, &exprs);
    VEC_EACH (expr, exprs)
        if (expr_has_free_local(fl, *expr))
            return true;
    return false;
}

/* Returns the value that a member has if nothing is given for it. That is its binding, or a record
 * of such values. It is NULL if one of them is missing, or reads another member. */
static const Value *declared_value(Flattener *fl, FunctionFrame *frame, FrameMember *member)
{
    const Binding *binding = &member->contents->binding;
    const Value *like = member_value(fl, frame, member);
    if (binding->value.expr) {
        const Value *bound = lower_binding(fl, frame, binding);
        bound = bound ? value_convert(fl, bound, like, binding->span, "the default") : NULL;
        return bound && !reads_member(fl, bound) ? bound : NULL;
    }
    if (like->rank > 0 || !value_has_fields(like))
        return NULL;
    Value *record = value_copy(fl, like);
    for (uint32_t i = 0; i < record->fields.count; i++)
        if (!(record->fields.items[i].value = declared_value(fl, frame, member->fields.items[i])))
            return NULL;
    return record;
}

/* Libraries leave a record out of a constructor's call if all its fields have defaults. */
static void add_default_of_fields(Flattener *fl, FunctionFrame *frame, FrameMember *member,
                                  FormalParameter *formal)
{
    DiagMark mark = diag_mark(fl->diags);
    formal->default_value = declared_value(fl, frame, member);
    formal->is_default_of_fields = formal->default_value != NULL;
    diag_rewind(fl->diags, mark);
}

static bool add_input(Flattener *fl, FunctionFrame *frame, FrameMember *member, const Value *value,
                      Signature *signature)
{
    FormalParameter formal = {.component = member->instance, .value = value};
    const Binding *binding = &member->contents->binding;
    if (binding->value.expr && value->type.kind != KIND_FUNCTION) {
        const char *what =
            text_format(fl->scratch, "the default of '%s'", member->instance->name->text);
        formal.default_value = lower_binding(fl, frame, binding);
        if (!formal.default_value || !(formal.default_value = value_convert(
                                           fl, formal.default_value, value, binding->span, what)))
            return false;
    } else if (frame->is_constructor) {
        add_default_of_fields(fl, frame, member, &formal);
    }
    VEC_PUSH(fl->scratch, signature->inputs, formal);
    add_locals(fl, value, &ir_function(fl->ir, signature->function)->inputs);
    return true;
}

static void add_output(Flattener *fl, Instance *component, const Value *value, Signature *signature)
{
    VEC_PUSH(fl->scratch, signature->outputs,
             (FormalParameter){.component = component, .value = value});
    add_locals(fl, value, &ir_function(fl->ir, signature->function)->outputs);
}

static bool add_formals(Flattener *fl, FunctionFrame *frame, Signature *signature)
{
    VEC_EACH (item, frame->members) {
        FrameMember *member = *item;
        bool is_output = !frame->is_constructor && member->contents->prefixes & AST_PREFIX_OUTPUT;
        if (!member->is_input && !is_output)
            continue;
        const Value *value = member_value(fl, frame, member);
        if (!value || (member->is_input && !add_input(fl, frame, member, value, signature)))
            return false;
        if (is_output)
            add_output(fl, member->instance, as_result(fl, frame, value), signature);
    }
    return true;
}

/* Bodies */

/* The one output of a record constructor is a record of all its components (specification,
 * 12.6). */
static bool build_constructor(Flattener *fl, FunctionFrame *frame, Signature *signature)
{
    Function *function = ir_function(fl->ir, signature->function);
    if (!frame_enter(fl, frame, &function->body))
        return false;
    Value record = {.type = {KIND_RECORD, frame->class}, .variability = VARIABILITY_DISCRETE};
    VEC_EACH (member, frame->members)
        VEC_PUSH(fl->scratch, record.fields,
                 (ValueField){(*member)->instance->name, member_value(fl, frame, *member)});
    const Value *result = value_with_new_locals(fl, &record, "result");
    ValueList fields = {0};
    ExprList results = {0};
    value_leaves(fl, &record, &fields);
    value_exprs(fl, result, &results);
    for (uint32_t i = 0; i < fields.count; i++)
        VEC_PUSH(fl->ir->arena, function->body,
                 statement_assign(function->span, results.items[i], fields.items[i]->expr));
    add_output(fl, frame->class,
               value_with_leaves(fl, as_result(fl, frame, &record), results.items), signature);
    signature->wants_inlining = true;
    return true;
}

static bool check_outputs_bound(Flattener *fl, const FunctionFrame *frame)
{
    VEC_EACH (member, frame->members) {
        const InstanceContents *contents = (*member)->contents;
        if (contents->prefixes & AST_PREFIX_OUTPUT && !contents->binding.value.expr &&
            contents->underlying != UNDERLYING_COMPOSITE) {
            diag_error(fl->diags, frame->class->span,
                       "'%s' has no algorithm, so its output '%s' gets no value",
                       instance_path(fl->tree, frame->class), (*member)->instance->name->text);
            return false;
        }
    }
    return true;
}

static bool lower_body(Flattener *fl, FunctionFrame *frame, Signature *signature,
                       StatementList *statements)
{
    const InstanceContents *contents = frame->contents;
    VEC_EACH (class, contents->hierarchy)
        if (class->definition->external)
            return lower_external(fl, frame, class, signature, statements);
    VEC_EACH (section, contents->sections) {
        BodyContext body = {
            .context = {.fl = fl,
                        .scope = section->scope,
                        .frame = frame,
                        .no_events = true,
                        .expects_pure = !(contents->class_prefixes & AST_PREFIX_IMPURE),
                        .in_algorithm = true},
            .statements = statements};
        if (!lower_statements(&body, section->section->clauses))
            return false;
    }
    return contents->sections.count || check_outputs_bound(fl, frame);
}

static bool build_function(Flattener *fl, FunctionFrame *frame, Signature *signature)
{
    Function *function = ir_function(fl->ir, signature->function);
    StatementList body = {0};
    bool is_inline = class_annotation_is_true(fl, frame->contents, FLAG_INLINE);
    if (!is_inline)
        frame_check_inputs(fl, frame, &body);
    StatementList written = {0};
    if (!frame_enter(fl, frame, &body) || !lower_body(fl, frame, signature, &written))
        return false;
    statements_append(fl->ir, &body, with_assignment_checks(fl, frame, written));
    frame_leave(fl, frame, &body);
    function->body = body;

    if (!add_derivatives_and_inverses(fl, frame, signature))
        return false;
    signature->wants_inlining |= is_inline && !function->is_impure;
    return true;
}

static bool translate(Flattener *fl, FunctionTranslation *translation, Instance *class,
                      ValueList functions, Span use)
{
    const InstanceContents *contents = instance_contents(fl->tree, class);
    Signature *signature = &translation->signature;
    *signature = (Signature){.class = class, .builtin = BUILTIN_COUNT};
    VEC_EACH (ancestor, contents->hierarchy)
        if (ancestor->definition->form == AST_CLASS_DERIVATIVE)
            return derive_signature(fl, ancestor, signature);

    if (contents->restriction == AST_IS_FUNCTION && !check_function(fl, class, contents))
        return false;
    const char *name = text_copy(fl->ir->arena, instance_path(fl->tree, class));
    signature->function = ir_new_function(fl->ir, name, class->span);
    ir_function(fl->ir, signature->function)->is_impure =
        contents->class_prefixes & AST_PREFIX_IMPURE;
    FunctionFrame *frame = frame_new(fl, class, functions, use);
    if (!frame || !add_formals(fl, frame, signature))
        return false;
    if (frame->is_constructor)
        return build_constructor(fl, frame, signature);
    translation->is_callable = true;
    return build_function(fl, frame, signature);
}

/* Appends a key for a function argument. Two arguments get the same key if they have the same class
 * and bind the same inputs with the same types. */
static void describe_choice(Text *key, const Value *value)
{
    text_addf(key, "(%u %u", value->type.class ? value->type.class->id : 0, value->rank);
    VEC_EACH (field, value->fields) {
        text_addf(key, " %s %u", field->name->text, field->value->type.kind);
        describe_choice(key, field->value);
    }
    text_add(key, ")");
}

static FunctionTranslation *find_translation(Flattener *fl, const Instance *class,
                                             ValueList functions)
{
    struct Functions *all = fl->functions;
    Text choice = {.arena = fl->scratch};
    VEC_EACH (function, functions)
        describe_choice(&choice, *function);
    uint64_t key = map_pair(class->id, name_of(all->keys, text_string(&choice))->id);
    uint32_t index = map_get(&all->by_key, key);
    if (index != NO_INDEX)
        return all->translations.items[index];
    map_put(fl->scratch, &all->by_key, key, all->translations.count);
    VEC_PUSH(fl->scratch, all->translations, ARENA_NEW(fl->scratch, FunctionTranslation));
    return VEC_LAST(all->translations);
}

static Instance *object_function(Flattener *fl, Instance *class, const char *name)
{
    Instance *function = instance_member_called(fl->tree, class, name);
    if (!function)
        diag_error(fl->diags, class->span, "the external object '%s' has no %s", class->name->text,
                   name);
    return function;
}

static bool is_one_object(const Flattener *fl, const ExternalArgument *argument)
{
    return argument->values.count == 1 &&
           ir_expr(fl->ir, argument->values.items[0]).type == TYPE_OBJECT;
}

/* Tells an external constructor of its destructor, so that a run can destroy an object whose
 * destructor the compiled code does not reach. */
static void link_destructor(const Flattener *fl, External *constructor, External *destructor)
{
    if (!constructor || !destructor || destructor->result.values.count ||
        destructor->arguments.count != 1 || !is_one_object(fl, destructor->arguments.items))
        return;
    bool gives_object = is_one_object(fl, &constructor->result);
    VEC_EACH (argument, constructor->arguments)
        gives_object |= argument->is_written && is_one_object(fl, argument);
    constructor->destructor = gives_object ? destructor : NULL;
    destructor->is_destructor = gives_object;
}

static const Signature *constructor_signature(Flattener *fl, Instance *class, ValueList functions,
                                              Span use)
{
    Instance *function = object_function(fl, class, "constructor");
    const Signature *constructor =
        function ? function_signature(fl, function, functions, use) : NULL;
    function = constructor ? object_function(fl, class, "destructor") : NULL;
    const Signature *destructor =
        function ? function_signature(fl, function, (ValueList){0}, use) : NULL;
    if (!destructor)
        return NULL;
    link_destructor(fl, constructor->external, destructor->external);
    return constructor;
}

const Signature *function_signature(Flattener *fl, Instance *class, ValueList functions, Span use)
{
    const InstanceContents *contents = instance_contents(fl->tree, class);
    if (!contents)
        return NULL;
    if (contents->underlying == UNDERLYING_EXTERNAL_OBJECT)
        return constructor_signature(fl, class, functions, use);
    if (contents->class_prefixes & AST_PREFIX_PARTIAL) {
        diag_error(fl->diags, use, "'%s' is partial, so it cannot be called",
                   instance_path(fl->tree, class));
        return NULL;
    }
    FunctionTranslation *translation = find_translation(fl, class, functions);
    if (translation->is_callable)
        return &translation->signature;
    if (job_start(fl, &translation->job, class, "the declaration of")) {
        translation->is_callable = translate(fl, translation, class, functions, use);
        job_finish(fl, &translation->job, translation->is_callable);
    }
    return translation->is_callable ? &translation->signature : NULL;
}

void add_destructor(Flattener *fl, const Value *objects, Span span, StatementList *statements)
{
    Instance *class = object_function(fl, objects->type.class, "destructor");
    const Signature *destructor =
        class ? function_signature(fl, class, (ValueList){0}, span) : NULL;
    if (!destructor)
        return;
    const Function *function = ir_function(fl->ir, destructor->function);
    if (function->inputs.count != 1 || function->outputs.count) {
        diag_error(fl->diags, class->span,
                   "a destructor takes the external object alone, and has no output");
        return;
    }
    ExprList scalars = {0};
    add_scalars(fl, objects->expr, &scalars);
    VEC_EACH (object, scalars)
        VEC_PUSH(fl->ir->arena, *statements,
                 statement_call(fl->ir, span, expr_call(fl->ir, destructor->function, object)));
}
