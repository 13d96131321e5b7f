/* Spells a reference as a result names its columns. Subscripts are computed where that is possible,
 * so `parts[1 + 1].u` is the column `parts[2].u`. Any other subscript stays as it is written. */
#include "ast/print.h"
#include "report/report.h"

static void add_subscript(const LowerContext *context, Text *name, const AstExpr *subscript)
{
    Flattener *fl = context->fl;
    DiagMark mark = diag_mark(fl->diags);
    const Value *index = lower(context, subscript);
    diag_rewind(fl->diags, mark);
    double number;
    if (index && index->type.kind == KIND_INTEGER && expr_is_literal(fl->ir, index->expr, &number))
        text_addf(name, "%.0f", number);
    else
        ast_print_expr(name, subscript);
}

static const char *path_name(const LowerContext *context, const AstPath *path, bool is_whole)
{
    Text name = {.arena = context->fl->scratch};
    VEC_EACH (part, path->parts) {
        text_addf(&name, "%s%s", name.length || path->global ? "." : "", part->name->text);
        if (part->subscripts.count == 0 || (!is_whole && part == &VEC_LAST(path->parts)))
            continue;
        VEC_EACH (subscript, part->subscripts) {
            text_add(&name, subscript == part->subscripts.items ? "[" : ",");
            add_subscript(context, &name, *subscript);
        }
        text_add(&name, "]");
    }
    return text_string(&name);
}

const char *column_name_unsubscripted(const LowerContext *context, const AstPath *path)
{
    return path_name(context, path, false);
}

const char *column_name(const LowerContext *context, const AstExpr *expr)
{
    if (expr->kind == AST_REFERENCE)
        return path_name(context, &expr->path, true);
    if (!ast_calls(expr, "der") || expr->call->positional.count != 1)
        return NULL;
    const char *inner = column_name(context, expr->call->positional.items[0]);
    return inner ? text_format(context->fl->scratch, "der(%s)", inner) : NULL;
}
