/* Lets an entry use the reports of report/. A measurement such as `integral(h*v)` is compiled as a
 * report of its own. The entry then asks for its value by a service, whose operands are the values
 * of the entry's variables that the report reads. */
#include "flatten/intrinsic/intrinsic.h"
#include "session/wrapper.h"

/* Returns the position in `wrapper->reports`, or NO_INDEX after errors. */
static uint32_t add_report(EntryWrapper *wrapper, const LowerContext *context, const AstExpr *expr,
                           ValueList *arguments)
{
    Flattener *fl = &wrapper->fl;
    const Result *result = &wrapper->session->result;
    ReportSet set = {.arena = fl->scratch};
    if (!report_set_add_within(&set, context, expr, result, arguments))
        return NO_INDEX;
    VEC_PUSH(fl->scratch, wrapper->reports,
             (EntryReport){set.list.items[0], report_columns(&set, result, fl->diags)});
    return wrapper->reports.count - 1;
}

static ReportInput input_of(const EntryWrapper *wrapper, uint32_t report, const double *arguments)
{
    return (ReportInput){.columns = wrapper->reports.items[report].columns,
                         .arguments = arguments,
                         .interrupt = wrapper->client->interrupt,
                         .diags = wrapper->fl.diags};
}

bool lower_report(EntryWrapper *wrapper, const LowerContext *context, const AstExpr *expr,
                  const Value **value)
{
    Flattener *fl = &wrapper->fl;
    bool is_also_built_in = intrinsic_find(fl, &expr->call->function) != NULL;
    if (!wrapper_has_result(wrapper)) {
        *value = is_also_built_in ? NULL : refuse_without_result(fl, expr);
        return !is_also_built_in;
    }
    DiagMark mark = diag_mark(fl->diags);
    ValueList arguments = {0};
    uint32_t report = add_report(wrapper, context, expr, &arguments);
    if (report == NO_INDEX) {
        if (is_also_built_in)
            diag_rewind(fl->diags, mark);
        *value = NULL;
        return !is_also_built_in;
    }
    ExprList operands = {0};
    VEC_EACH (argument, arguments)
        VEC_PUSH(fl->scratch, operands, (*argument)->expr);
    *value = value_scalar(fl, type_plain(KIND_REAL), VARIABILITY_DISCRETE,
                          expr_service(fl->ir, report, TYPE_REAL, operands.items, operands.count));
    return true;
}

bool serve_report(Host *host, uint32_t report, const double *arguments, double *value)
{
    EntryWrapper *wrapper = OWNER_OF(host, EntryWrapper, host);
    *value = report_value(wrapper->fl.scratch, &wrapper->reports.items[report].report,
                          input_of(wrapper, report, arguments));
    return wrapper->fl.diags->errors == 0;
}

bool tabulate_signal(EntryWrapper *wrapper, const AstExpr *expr, NumberList *rows)
{
    Flattener *fl = &wrapper->fl;
    DiagMark mark = diag_mark(fl->diags);
    ValueList arguments = {0};
    uint32_t report = wrapper_has_result(wrapper)
                          ? add_report(wrapper, &wrapper->body.context, expr, &arguments)
                          : NO_INDEX;
    if (report == NO_INDEX || !wrapper_run(wrapper, arguments)) {
        diag_rewind(fl->diags, mark);
        return false;
    }
    NumberList numbers = {0};
    VEC_EACH (argument, arguments)
        VEC_PUSH(fl->scratch, numbers, ir_expr(fl->ir, (*argument)->expr).number);
    *rows = report_rows(fl->scratch, &wrapper->reports.items[report].report,
                        input_of(wrapper, report, numbers.items));
    return true;
}
