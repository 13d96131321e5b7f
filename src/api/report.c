/* From the text of a report, by way of the language's parser, to its nodes. */
#include "api/call.h"
#include "api/report_node.h"
#include "ast/print.h"
#include "base/limit.h"
#include "parser/parser.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Call call;
    ToolReports *reports;
    const char *text, *label;
} Reader;

static const ReportNode zero = {.kind = REPORT_NUMBER};

static const ReportNode *read_node(Reader *reader, const AstExpr *expr);

uint32_t tool_report_column(ToolReports *reports, const char *signal)
{
    if (strcmp(signal, "time") == 0)
        return 0;
    for (uint32_t i = 0; i < reports->signals.count; i++)
        if (strcmp(reports->signals.items[i], signal) == 0)
            return i + 1;
    VEC_PUSH(reports->arena, reports->signals, text_format(reports->arena, "%s", signal));
    return reports->signals.count;
}

static const ReportNode *keep(const Reader *reader, ReportNode node)
{
    bool is_measure = node.kind == REPORT_CALL && node.function->measure;
    for (uint32_t i = 0; i < node.count && !is_measure; i++)
        node.is_signal |= node.operands[i]->is_signal;
    return ARENA_COPY(reader->call.arena, ReportNode, &node, 1);
}

static const ReportNode *operation(const Reader *reader, AstOperator op, const ReportNode *left,
                                   const ReportNode *right)
{
    return keep(reader,
                (ReportNode){REPORT_OPERATOR, .op = op, .operands = {left, right}, .count = 2});
}

static const ReportNode *read_signal(const Reader *reader, const AstExpr *expr)
{
    Text name = {.arena = reader->call.arena};
    ast_print_expr(&name, expr);
    uint32_t column = tool_report_column(reader->reports, text_string(&name));
    return keep(reader, (ReportNode){REPORT_COLUMN, true, .column = column});
}

static const ReportFunction *find_function(Reader *reader, const AstExpr *expr, const char *name)
{
    uint32_t count = expr->call->positional.count;
    Nearest nearest = {.wanted = name};
    bool is_known = false;
    for (const ReportFunction *function = report_functions; function->name; function++) {
        nearest_offer(&nearest, function->name);
        if (strcmp(function->name, name) != 0)
            continue;
        if (count >= function->least && count <= function->most && !expr->call->named.count &&
            !expr->call->iterators.count)
            return function;
        is_known = true;
    }
    Diags *diags = &reader->call.diags;
    diag_error(diags, expr->span,
               is_known ? "'%s' does not take these arguments" : "a report has no function '%s'",
               name);
    if (!is_known && nearest.best)
        diag_hint(diags, "did you mean '%s'?", nearest.best);
    else
        diag_hint(diags, "`minimo sweep --help` lists the functions, such as at(x, 1.5)");
    return NULL;
}

static const ReportNode *read_call(Reader *reader, const AstExpr *expr)
{
    Span span = expr->call->function.span;
    const char *name = text_format(reader->call.arena, "%.*s", (int)(span.end - span.begin),
                                   span.source->text + span.begin);
    if (strcmp(name, "der") == 0)
        return read_signal(reader, expr);
    ReportNode node = {REPORT_CALL, .function = find_function(reader, expr, name),
                       .operands = {&zero, &zero}};
    if (!node.function)
        return &zero;
    VEC_EACH (argument, expr->call->positional)
        node.operands[node.count++] = read_node(reader, *argument);
    if (node.function->measure && !node.operands[0]->is_signal)
        diag_error(&reader->call.diags, expr->call->positional.items[0]->span,
                   "'%s' reads a signal, but this is one number", name);
    if (strcmp(name, "at") == 0 && node.operands[1]->kind == REPORT_NUMBER)
        VEC_PUSH(reader->reports->arena, reader->reports->times, node.operands[1]->number);
    return keep(reader, node);
}

/* In halves, so that a long sum is no deep tree. */
static const ReportNode *read_terms(Reader *reader, const AstTerm *terms, uint32_t count)
{
    if (count == 1)
        return operation(reader, terms->op, &zero, read_node(reader, terms->value));
    const ReportNode *left = read_terms(reader, terms, count / 2);
    return operation(reader, AST_OP_ADD, left,
                     read_terms(reader, terms + count / 2, count - count / 2));
}

static const ReportNode *read_chain(Reader *reader, const AstExpr *expr)
{
    if (expr->terms.count > LIMIT_SYNTAX_DEPTH) {
        diag_error(&reader->call.diags, expr->span, "this has more than the limit of %d operands",
                   LIMIT_SYNTAX_DEPTH);
        return &zero;
    }
    const ReportNode *result = read_node(reader, expr->terms.items[0].value);
    for (uint32_t i = 1; i < expr->terms.count; i++) {
        AstTerm term = expr->terms.items[i];
        result = operation(reader, term.op, result, read_node(reader, term.value));
    }
    return result;
}

static const ReportNode *read_choice(Reader *reader, const AstExpr *expr)
{
    const ReportNode *rest = read_node(reader, expr->choice.otherwise);
    for (uint32_t i = expr->choice.branches.count; i-- > 0;) {
        const AstChoice *branch = &expr->choice.branches.items[i];
        const ReportNode *condition = read_node(reader, branch->condition);
        const ReportNode *value = read_node(reader, branch->value);
        rest =
            keep(reader, (ReportNode){REPORT_IF, .operands = {condition, value, rest}, .count = 3});
    }
    return rest;
}

static const ReportNode *read_node(Reader *reader, const AstExpr *expr)
{
    switch (expr->kind) {
    case AST_INTEGER:
    case AST_REAL:
    case AST_BOOLEAN:
        return keep(reader, (ReportNode){REPORT_NUMBER, .number = expr->number});
    case AST_REFERENCE:
        return read_signal(reader, expr);
    case AST_CALL:
        return read_call(reader, expr);
    case AST_UNARY: {
        const ReportNode *operand = read_node(reader, expr->unary.operand);
        return expr->unary.op == AST_OP_NOT ? operation(reader, AST_OP_NOT, operand, &zero)
                                            : operation(reader, expr->unary.op, &zero, operand);
    }
    case AST_BINARY: {
        const ReportNode *left = read_node(reader, expr->binary.left);
        return operation(reader, expr->binary.op, left, read_node(reader, expr->binary.right));
    }
    case AST_CHAIN:
        return ast_is_sum(expr) ? read_terms(reader, expr->terms.items, expr->terms.count)
                                : read_chain(reader, expr);
    case AST_IF:
        return read_choice(reader, expr);
    default:
        diag_error(&reader->call.diags, expr->span,
                   "a report is made of numbers and scalar signals");
        diag_hint(&reader->call.diags, "give each number a report of its own");
        return &zero;
    }
}

/* `final` is a keyword, so for the time of parsing, a call of it is capitalised. */
static const AstExpr *parse(Reader *reader)
{
    Call *call = &reader->call;
    size_t length = strlen(reader->text);
    char *text = ARENA_COPY(call->arena, char, reader->text, length + 1);
    for (char *word = text; (word = strstr(word, "final")); word++) {
        const char *after = word + strlen("final");
        if (after[strspn(after, " ")] == '(')
            *word = (char)toupper(*word);
    }
    Source *source = ARENA_NEW(call->arena, Source);
    *source = (Source){.path = reader->label, text, (uint32_t)length};
    const AstExpr *expr =
        parse_expression(&(Parser){call->arena, names_new(call->arena), &call->diags}, source);
    source->text = reader->text;
    return expr;
}

static void read_report(Call *call)
{
    Reader *reader = (Reader *)call;
    const AstExpr *expr = parse(reader);
    if (expr)
        VEC_PUSH(call->arena, reader->reports->list,
                 (ToolReport){reader->text, read_node(reader, expr)});
    if (call->diags.errors > 0)
        call->status = MM_WRONG_REQUEST;
}

mm_status tool_add_report(ToolReports *reports, const char *text, const char *label,
                          mm_reporter *reporter)
{
    Arena *arena = reports->arena;
    Reader reader = {
        {.arena = arena, .reporter = reporter, .diags.arena = arena}, reports, text, label};
    return call_make(&reader.call, read_report);
}
