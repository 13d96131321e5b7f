/* Turns a fault into a diagnostic that quotes the failing expression with the modeller's names. */
#include "base/limit.h"
#include "codegen/machine/machine.h"

#include "ir/print.h"

/* A negative number closer to zero than this is probably a zero with the error of a solver. */
static const double BARELY_NEGATIVE = 1e-5;

typedef struct {
    Text text;
    const Fault *fault;
    const Ir *ir;
    const char *when;
    const char *hint;
} FaultMessage;

static const char *excerpt(const FaultMessage *message, ExprId id)
{
    return expr_excerpt(message->text.arena, message->ir, id);
}

static void begin(FaultMessage *message, const char *clause)
{
    text_addf(&message->text, "%s%s", clause, message->when);
}

/* Appends a clause such as ", where x is 0 and y is -1". It leaves out literals, which the
 * expression already shows, and a dividend, which does not matter. Adding 0 turns -0 into 0. */
static void add_operands(FaultMessage *message, Expr operation)
{
    bool is_division = operation.count == 2 && operation.index != BUILTIN_POWER &&
                       operation.index != BUILTIN_FORMAT;
    const char *conjunction = ", where";
    for (uint32_t i = is_division; i < operation.count; i++) {
        ExprId operand = operation.operands[i];
        if (expr_is_literal(message->ir, operand, NULL))
            continue;
        text_addf(&message->text, "%s %s is ", conjunction, excerpt(message, operand));
        if (ir_expr(message->ir, operand).type == TYPE_STRING)
            text_add_quoted(&message->text, message->fault->message);
        else
            text_add_number(&message->text, message->fault->values[i] + 0.0);
        conjunction = " and";
    }
}

static void describe_domain(FaultMessage *message)
{
    Expr operation = ir_expr(message->ir, message->fault->expr);
    begin(message, builtin_info(operation.index)->domain_error);
    text_addf(&message->text, ": %s", excerpt(message, message->fault->expr));
    add_operands(message, operation);
    if (operation.index == BUILTIN_SQRT && message->fault->values[0] > -BARELY_NEGATIVE)
        message->hint = "if this only overshoots zero, as the level of an empty tank does, take "
                        "the root of max(..., 0)";
}

static void describe_subscript(FaultMessage *message)
{
    const Fault *fault = message->fault;
    ExprId subscript = ir_expr(message->ir, fault->expr).operands[1];
    begin(message, "a subscript is out of range");
    text_addf(&message->text, ": %s, where ", excerpt(message, fault->expr));
    if (!expr_is_literal(message->ir, subscript, NULL))
        text_addf(&message->text, "%s is %.0f and ", excerpt(message, subscript), fault->values[0]);
    text_addf(&message->text, "the size is %.0f", fault->values[1]);
}

static void describe_shape(FaultMessage *message)
{
    const Fault *fault = message->fault;
    begin(message, "the sizes of two arrays differ");
    text_addf(&message->text, ": %s must have size %.0f, not %.0f", excerpt(message, fault->expr),
              fault->values[1], fault->values[0]);
}

static void describe_message(FaultMessage *message, const char *clause)
{
    const Fault *fault = message->fault;
    begin(message, clause);
    if (fault->message[0])
        text_addf(&message->text, ": %s", fault->message);
    else if (fault->expr)
        text_addf(&message->text, ": %s is false", excerpt(message, fault->expr));
}

static void describe_depth(FaultMessage *message)
{
    if (!message->fault->expr) {
        begin(message, "systems of equations are nested too deeply");
        return;
    }
    FunctionId callee = ir_expr(message->ir, message->fault->expr).index;
    text_addf(&message->text, "calls of '%s' are nested more than %d deep%s",
              ir_function(message->ir, callee)->name, LIMIT_CALL_DEPTH, message->when);
    message->hint = "check that the recursion reaches its base case for these arguments";
}

static void describe(FaultMessage *message)
{
    switch (message->fault->kind) {
    case FAULT_DOMAIN:
        describe_domain(message);
        break;
    case FAULT_SUBSCRIPT:
        describe_subscript(message);
        break;
    case FAULT_SHAPE:
        describe_shape(message);
        break;
    case FAULT_STEP:
        begin(message, "the step of this loop's range is zero");
        break;
    case FAULT_ASSERT:
        describe_message(message, "assertion failed");
        break;
    case FAULT_SURPLUS:
        describe_message(message, "too many initial conditions");
        message->hint = "drop one 'fixed = true' or initial equation";
        break;
    case FAULT_EXTERNAL:
        describe_message(message, "an external function failed");
        break;
    case FAULT_CONFINED:
        describe_message(message, "external code is needed, but not allowed");
        message->hint = "if you trust the model, pass --external, or leave out --no-external";
        break;
    case FAULT_UNSUPPORTED:
        describe_message(message, "this is not supported yet");
        break;
    case FAULT_DEPTH:
        describe_depth(message);
        break;
    case FAULT_MEMORY:
        begin(message, "there is not enough memory for the arrays here");
        message->hint = text_format(message->text.arena,
                                    "the limit is %d GB, for all that functions hold at once",
                                    LIMIT_ARRAY_GIGABYTES);
        break;
    case FAULT_STRING:
        begin(message,
              text_format(message->text.arena, "this string would pass the limit of %d bytes",
                          LIMIT_STRING_BYTES));
        break;
    case FAULT_ITERATION_LIMIT:
        begin(message, "this computation does not seem to end");
        message->hint = "check that each loop and recursion comes closer to its end";
        break;
    case FAULT_INTERRUPT:
        begin(message, "interrupted");
        break;
    case FAULT_SERVICE:
        begin(message, "this could not be computed");
        break;
    }
}

void fault_report(const Fault *fault, const Ir *ir, DiagKind kind, const char *when, Diags *diags)
{
    FaultMessage message = {
        .text = {.arena = diags->arena}, .fault = fault, .ir = ir, .when = when};
    describe(&message);

    /* A function that minimo generated has no source, so the fault is shown at its call. */
    Span place = fault->span.source ? fault->span : fault->caller;
    if (fault->kind == FAULT_CONFINED || fault->kind == FAULT_UNSUPPORTED)
        kind = fault->kind == FAULT_CONFINED ? DIAG_WRONG_REQUEST : DIAG_UNSUPPORTED;
    diag_report(diags, kind, place, "%s", text_string(&message.text));
    if (message.hint)
        diag_hint(diags, "%s", message.hint);
    if (fault->span.source && fault->caller.source)
        diag_note(diags, fault->caller, "'%s' was reached from here",
                  ir_function(ir, fault->function)->name);
}
