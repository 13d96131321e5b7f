/* The external clause of a function (specification, 12.9). */
#include "flatten/annotation.h"
#include "flatten/function/function.h"

#include <string.h>

typedef struct {
    Context context;
    const AstExternal *clause;
    External *external;
} Foreign;

/* Notes the records within, and gives the place after the last of the value's fields. */
static uint32_t note_nested(Arena *arena, const Value *value, uint32_t first,
                            ExternalArgument *argument)
{
    uint32_t next = first + (value->expr != EXPR_NONE);
    VEC_EACH (field, value->fields) {
        uint32_t start = next;
        next = note_nested(arena, field->value, start, argument);
        if (field->value->type.kind == KIND_RECORD)
            VEC_PUSH(arena, argument->nested, (FieldRange){start, next - start});
    }
    return next;
}

static ExternalArgument pass(const Context *context, const Value *value, Span span)
{
    Flattener *fl = context->fl;
    if (value->type.kind == KIND_FUNCTION)
        diag_error(fl->diags, span, "external code cannot be given a function, such as '%s'",
                   value->type.class->name->text);
    ExternalArgument argument = {.is_record = value->type.kind == KIND_RECORD};
    ValueList leaves = {0};
    value_leaves(fl, value, &leaves);
    VEC_EACH (leaf, leaves) {
        const Member *member = frame_member(context->frame, (*leaf)->expr);
        argument.is_written = member && !member->is_input;
        VEC_PUSH(fl->ir->arena, argument.values, (*leaf)->expr);
    }
    note_nested(fl->ir->arena, value, 0, &argument);
    return argument;
}

static bool is_size_call(const AstExpr *expr)
{
    return expr->kind == AST_CALL && name_is(VEC_LAST(expr->call->function.parts).name, "size");
}

static bool pass_as_written(const Foreign *foreign)
{
    const Context *context = &foreign->context;
    Flattener *fl = context->fl;
    VEC_EACH (expr, foreign->clause->arguments) {
        const Value *value = lower(context, *expr);
        if (!value)
            return false;
        ExternalArgument argument = pass(context, value, (*expr)->span);
        argument.is_size = is_size_call(*expr);
        VEC_PUSH(fl->ir->arena, foreign->external->arguments, argument);
    }
    const AstExpr *target = foreign->clause->result;
    const Value *result = target ? lower(context, target) : NULL;
    if (!result)
        return !target;
    foreign->external->result = pass(context, result, target->span);
    if (result->rank || !foreign->external->result.is_written)
        diag_error(fl->diags, target->span,
                   "what an external function returns must go to an output that is no array");
    return result->rank == 0 && foreign->external->result.is_written;
}

/* Without a call, a single scalar output is returned, and each array is followed by its sizes. */
static void pass_by_default(const Foreign *foreign, const Signature *signature)
{
    const Context *context = &foreign->context;
    Flattener *fl = context->fl;
    External *external = foreign->external;
    VEC_EACH (member, context->frame->members) {
        const Value *value = member_value(fl, context->frame, *member);
        bool is_output = (*member)->contents->prefixes & AST_PREFIX_OUTPUT;
        if (is_output && signature->outputs.count == 1 && value->rank == 0) {
            external->result = pass(context, value, foreign->clause->span);
        } else if (is_output || (*member)->is_input) {
            VEC_PUSH(fl->ir->arena, external->arguments,
                     pass(context, value, foreign->clause->span));
            for (uint32_t i = 0; i < value->rank; i++) {
                ExternalArgument size = {.is_size = true};
                VEC_PUSH(fl->ir->arena, size.values, value->dimensions[i].size);
                VEC_PUSH(fl->ir->arena, external->arguments, size);
            }
        }
    }
}

/* An annotation that is a string or a vector of them. */
static bool read_strings(const Foreign *foreign, const char *key, PathList *strings)
{
    Flattener *fl = foreign->context.fl;
    const AstExpr *expr =
        ast_argument_value(parse_annotation_entry(fl->parser, foreign->clause->annotation, key));
    if (!expr)
        return true;
    const Value *value = lower(&foreign->context, expr);
    if (!value || !(value = evaluate(&foreign->context, value, expr->span, key)))
        return false;
    if (value->type.kind != KIND_STRING) {
        diag_error(fl->diags, expr->span, "%s must be a string, or a vector of them", key);
        return false;
    }
    ExprList items = {0};
    add_scalars(fl, value->expr, &items);
    VEC_EACH (item, items)
        VEC_PUSH(fl->ir->arena, *strings,
                 name_by_id(fl->ir->strings, (uint32_t)ir_expr(fl->ir, *item).number)->text);
    return true;
}

/* After the folders that are named come the library's own, and then that of the function's file. */
static bool read_folders(const Foreign *foreign, const char *kind, PathList *folders)
{
    Arena *arena = foreign->context.fl->ir->arena;
    if (!read_strings(foreign, text_format(arena, "%sDirectory", kind), folders))
        return false;
    const Instance *top = scope_instance(foreign->context.scope);
    while (top->parent && top->parent->declaration)
        top = top->parent;
    VEC_PUSH(
        arena, *folders,
        text_format(arena, "%s/Resources/%s", path_parent(arena, top->span.source->path), kind));
    VEC_PUSH(arena, *folders, path_parent(arena, foreign->clause->span.source->path));
    return true;
}

static bool read_annotations(const Foreign *foreign)
{
    Flattener *fl = foreign->context.fl;
    External *external = foreign->external;
    PathList includes = {0};
    if (!read_strings(foreign, "Library", &external->libraries) ||
        !read_strings(foreign, "Include", &includes) ||
        !read_folders(foreign, "Library", &external->folders) ||
        !read_folders(foreign, "Include", &external->include_folders))
        return false;
    external->include = includes.count && *includes.items[0] ? includes.items[0] : NULL;
    external->homes = library_homes(fl->ir->arena, fl->library);
    external->is_confined = fl->is_confined;
    return true;
}

/* `external "builtin" y = sin(u)` is an assignment. */
static bool lower_builtin(const Foreign *foreign, Signature *signature, StatementList *statements)
{
    Flattener *fl = foreign->context.fl;
    const External *external = foreign->external;
    const Function *function = ir_function(fl->ir, signature->function);
    ExprList operands = {0};
    VEC_EACH (argument, external->arguments)
        if (argument->values.count == 1 && ir_expr(fl->ir, argument->values.items[0]).rank == 0)
            VEC_PUSH(fl->scratch, operands, argument->values.items[0]);
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        const BuiltinInfo *info = builtin_info(builtin);
        if (strcmp(info->spelling, external->symbol) != 0 || info->arity != operands.count ||
            external->result.values.count != 1)
            continue;
        VEC_PUSH(fl->ir->arena, *statements,
                 statement_assign(foreign->clause->span, external->result.values.items[0],
                                  expr_builtin(fl->ir, builtin, operands.items)));
        if (operands.items && function->inputs.count == operands.count &&
            memcmp(function->inputs.items, operands.items, operands.count * sizeof(ExprId)) == 0)
            signature->builtin = builtin;
        signature->wants_inlining = true;
        return true;
    }
    diag_error(fl->diags, foreign->clause->span, "there is no built-in function '%s' of %u scalars",
               external->symbol, operands.count);
    return false;
}

bool lower_external(Flattener *fl, Frame *frame, const ScopedClass *class, Signature *signature,
                    StatementList *statements)
{
    const AstExternal *clause = class->definition->external;
    const char *language = clause->language ? clause->language : "C";
    Foreign foreign = {{.fl = fl, .scope = class->scope, .frame = frame, .no_events = true},
                       clause,
                       ARENA_NEW(fl->ir->arena, External)};
    Name symbol = clause->symbol ? clause->symbol : class->definition->name;
    foreign.external->symbol = text_copy(fl->ir->arena, symbol->text);
    foreign.external->is_fortran = strcmp(language, "FORTRAN 77") == 0;
    DiagMark mark = diag_mark(fl->diags);
    if (!clause->symbol)
        pass_by_default(&foreign, signature);
    else if (!pass_as_written(&foreign))
        return false;
    if (diag_failed_since(fl->diags, mark))
        return false;

    if (strcmp(language, "builtin") == 0)
        return lower_builtin(&foreign, signature, statements);
    if (!foreign.external->is_fortran && language[strspn(language, "C0123456789")] != '\0') {
        diag_unsupported(fl->diags, clause->span, "external functions in \"%s\"", language);
        return false;
    }
    VEC_PUSH(fl->ir->arena, *statements,
             (Statement){
                 .kind = STATEMENT_EXTERNAL, .span = clause->span, .external = foreign.external});
    return read_annotations(&foreign);
}
