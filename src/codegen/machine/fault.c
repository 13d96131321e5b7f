/* fault.c: faults as messages, in the modeller's names. */
#include "base/limit.h"
#include "codegen/machine/machine.h"

#include "ir/print.h"

/* About what a solver errs by. */
static const double BARELY_NEGATIVE = 1e-5;

typedef struct {
    Text text;
    const Fault *fault;
    const Ir *ir;
    const char *when;
    const char *hint;
} Account;

static const char *excerpt(const Account *account, ExprId id)
{
    return expr_excerpt(account->text.arena, account->ir, id);
}

static void begin(Account *account, const char *clause)
{
    text_addf(&account->text, "%s%s", clause, account->when);
}

/* ", where x is 0 and y is -1". A literal speaks for itself, and a dividend does not matter. */
static void add_operands(Account *account, Expr operation)
{
    bool is_division = operation.count == 2 && operation.index != BUILTIN_POWER &&
                       operation.index != BUILTIN_FORMAT;
    const char *joint = ", where";
    for (uint32_t i = is_division; i < operation.count; i++) {
        ExprId operand = operation.operands[i];
        if (expr_is_literal(account->ir, operand, NULL))
            continue;
        text_addf(&account->text, "%s %s is ", joint, excerpt(account, operand));
        if (ir_expr(account->ir, operand).type == TYPE_STRING)
            text_add_quoted(&account->text, account->fault->message);
        else
            text_add_number(&account->text, account->fault->values[i] + 0.0); /* never -0 */
        joint = " and";
    }
}

static void describe_domain(Account *account)
{
    Expr operation = ir_expr(account->ir, account->fault->expr);
    begin(account, builtin_info(operation.index)->complaint);
    text_addf(&account->text, ": %s", excerpt(account, account->fault->expr));
    add_operands(account, operation);
    if (operation.index == BUILTIN_SQRT && account->fault->values[0] > -BARELY_NEGATIVE)
        account->hint = "if this only overshoots zero, as the level of an empty tank does, take "
                        "the root of max(..., 0)";
}

static void describe_subscript(Account *account)
{
    const Fault *fault = account->fault;
    ExprId subscript = ir_expr(account->ir, fault->expr).operands[1];
    begin(account, "a subscript is out of range");
    text_addf(&account->text, ": %s, where ", excerpt(account, fault->expr));
    if (!expr_is_literal(account->ir, subscript, NULL))
        text_addf(&account->text, "%s is %.0f and ", excerpt(account, subscript), fault->values[0]);
    text_addf(&account->text, "the size is %.0f", fault->values[1]);
}

static void describe_shape(Account *account)
{
    const Fault *fault = account->fault;
    begin(account, "the sizes of two arrays differ");
    text_addf(&account->text, ": %s must have size %.0f, not %.0f", excerpt(account, fault->expr),
              fault->values[1], fault->values[0]);
}

static void describe_message(Account *account, const char *clause)
{
    const Fault *fault = account->fault;
    begin(account, clause);
    if (fault->message[0])
        text_addf(&account->text, ": %s", fault->message);
    else if (fault->expr)
        text_addf(&account->text, ": %s is false", excerpt(account, fault->expr));
}

static void describe_depth(Account *account)
{
    if (!account->fault->expr) {
        begin(account, "systems of equations are nested too deeply");
        return;
    }
    FunctionId callee = ir_expr(account->ir, account->fault->expr).index;
    text_addf(&account->text, "calls of '%s' are nested more than %d deep%s",
              ir_function(account->ir, callee)->name, LIMIT_CALL_DEPTH, account->when);
    account->hint = "check that the recursion reaches its base case for these arguments";
}

static void describe(Account *account)
{
    switch (account->fault->kind) {
    case FAULT_DOMAIN:
        describe_domain(account);
        break;
    case FAULT_SUBSCRIPT:
        describe_subscript(account);
        break;
    case FAULT_SHAPE:
        describe_shape(account);
        break;
    case FAULT_STEP:
        begin(account, "the step of this loop's range is zero");
        break;
    case FAULT_ASSERT:
        describe_message(account, "assertion failed");
        break;
    case FAULT_SURPLUS:
        describe_message(account, "too many initial conditions");
        account->hint = "drop one 'fixed = true' or initial equation";
        break;
    case FAULT_EXTERNAL:
        describe_message(account, "an external function failed");
        break;
    case FAULT_CONFINED:
        describe_message(account, "external code is needed, but not allowed");
        account->hint = "if you trust the model, pass --external, or leave out --no-external";
        break;
    case FAULT_UNSUPPORTED:
        describe_message(account, "this is not supported yet");
        break;
    case FAULT_DEPTH:
        describe_depth(account);
        break;
    case FAULT_MEMORY:
        begin(account, "there is not enough memory for the arrays here");
        account->hint = text_format(account->text.arena,
                                    "the limit is %d GB, for all that functions hold at once",
                                    LIMIT_ARRAY_GIGABYTES);
        break;
    case FAULT_STRING:
        begin(account,
              text_format(account->text.arena, "this string would pass the limit of %d bytes",
                          LIMIT_STRING_BYTES));
        break;
    case FAULT_ENDLESS:
        begin(account, "this computation does not seem to end");
        account->hint = "check that each loop and recursion comes closer to its end";
        break;
    case FAULT_INTERRUPT:
        begin(account, "interrupted");
        break;
    case FAULT_SERVICE:
        begin(account, "this could not be computed");
        break;
    }
}

void fault_report(const Fault *fault, const Ir *ir, DiagKind kind, const char *when, Diags *diags)
{
    Account account = {.text = {.arena = diags->arena}, .fault = fault, .ir = ir, .when = when};
    describe(&account);

    /* A function that minimo wrote has no place of its own. */
    Span place = fault->span.source ? fault->span : fault->caller;
    if (fault->kind == FAULT_CONFINED || fault->kind == FAULT_UNSUPPORTED)
        kind = fault->kind == FAULT_CONFINED ? DIAG_WRONG_REQUEST : DIAG_UNSUPPORTED;
    diag_report(diags, kind, place, "%s", text_string(&account.text));
    if (account.hint)
        diag_hint(diags, "%s", account.hint);
    if (fault->span.source && fault->caller.source)
        diag_note(diags, fault->caller, "'%s' was reached from here",
                  ir_function(ir, fault->function)->name);
}
