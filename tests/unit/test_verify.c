/* Each test breaks one invariant of a sound model, and expects the verifier to name it. */
#include "shorthand.h"

#include "ir/verify.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Model model;
    ExprId x, v, sine, product, element;
    FunctionId function;
} Sample;

static Sample sound_sample(void)
{
    Ir *ir = ir_new(unit_arena());
    Sample s = {.model.ir = ir, .x = VARIABLE("x")};
    s.v = VARIABLE("v", .rank = 1, .sizes = IDS(3));
    s.sine = OP(SIN, s.x);
    s.product = MUL(s.sine, s.x);
    s.element = AT(s.v, INT(2));
    ExprId input = LOCAL("u", REAL, 0), output = LOCAL("y", REAL, 0);
    s.function = define(ir, "f", LIST(input), LIST(output), BODY(ASSIGN(output, input)));
    VEC_PUSH(ir->arena, s.model.equations,
             (Equation){.left = s.element, .right = CALL(s.function, s.product)});
    return s;
}

/* Runs the verifier in a child process. Returns the message of the assertion that failed, which
 * names its function, or "" if none did. */
static const char *failure_of(const Sample *sample)
{
    int ends[2], status;
    ck_assert_int_eq(pipe(ends), 0);
    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        dup2(ends[1], STDERR_FILENO);
        model_verify(&sample->model);
        _exit(0);
    }
    close(ends[1]);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    char message[1024] = "";
    ck_assert_int_ge(read(ends[0], message, sizeof message - 1), 0);
    close(ends[0]);
    ck_assert(*message ? WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT : status == 0);
    return text_copy(unit_arena(), message);
}

static void expect_failure(const Sample *sample, const char *function)
{
    const char *message = failure_of(sample);
    ck_assert_msg(strstr(message, function), "expected a failure in %s, got '%s'", function,
                  message);
}

static Expr *node_of(const Sample *sample, ExprId id)
{
    return &sample->model.ir->exprs.items[id];
}

static Variable *variable_of(const Sample *sample, ExprId id)
{
    return ir_variable(sample->model.ir, node_of(sample, id)->index);
}

static Statement *statement_of(const Sample *sample)
{
    return ir_function(sample->model.ir, sample->function)->body.items;
}

START_TEST(a_sound_model_passes)
{
    Sample s = sound_sample();
    ck_assert_str_eq(failure_of(&s), "");
}

START_TEST(an_operand_must_come_before_its_user)
{
    Sample s = sound_sample();
    node_of(&s, s.sine)->operands = &s.product;
    expect_failure(&s, "verify_operands");
}

START_TEST(a_node_must_have_the_traits_of_its_operands)
{
    Sample s = sound_sample();
    node_of(&s, s.sine)->traits = 0;
    expect_failure(&s, "verify_operands");
}

START_TEST(a_node_must_exist_once)
{
    Sample s = sound_sample();
    VEC_PUSH(s.model.ir->arena, s.model.ir->exprs, *node_of(&s, s.sine));
    expect_failure(&s, "verify_hash_consing");
}

START_TEST(ranks_must_agree)
{
    Sample s = sound_sample();
    expr_multiply(s.model.ir, s.x, s.v);
    expect_failure(&s, "verify_scalar_operation");
}

START_TEST(an_argument_must_have_the_type_of_its_input)
{
    Sample s = sound_sample();
    expr_call(s.model.ir, s.function, IDS(EXPR_TRUE));
    expect_failure(&s, "verify_call");
}

START_TEST(slots_must_not_overlap)
{
    Sample s = sound_sample();
    variable_of(&s, s.v)->slot = variable_of(&s, s.x)->slot;
    expect_failure(&s, "verify_slots");
}

START_TEST(an_id_must_be_in_range)
{
    Sample s = sound_sample();
    variable_of(&s, s.x)->start = s.model.ir->exprs.count;
    expect_failure(&s, "verify_attributes");
}

START_TEST(only_a_variable_or_a_local_can_be_assigned)
{
    Sample s = sound_sample();
    statement_of(&s)->assign.target = s.sine;
    expect_failure(&s, "verify_assignment");
}

START_TEST(a_break_must_be_in_a_loop)
{
    Sample s = sound_sample();
    statement_of(&s)->kind = STATEMENT_BREAK;
    expect_failure(&s, "is_in_loop");
}

START_TEST(the_sides_of_an_equation_must_be_scalars)
{
    Sample s = sound_sample();
    s.model.equations.items[0].left = s.v;
    expect_failure(&s, "equation_verify");
}

START_TEST(a_transition_must_join_states)
{
    Sample s = sound_sample();
    VEC_PUSH(s.model.ir->arena, s.model.charts.transitions,
             (Transition){.event = NO_INDEX, .guard = NO_INDEX});
    expect_failure(&s, "verify_charts");
}

UNIT_SUITE("verify", a_sound_model_passes, an_operand_must_come_before_its_user,
           a_node_must_have_the_traits_of_its_operands, a_node_must_exist_once, ranks_must_agree,
           an_argument_must_have_the_type_of_its_input, slots_must_not_overlap,
           an_id_must_be_in_range, only_a_variable_or_a_local_can_be_assigned,
           a_break_must_be_in_a_loop, the_sides_of_an_equation_must_be_scalars,
           a_transition_must_join_states)
