/* mm_linearize and mm_linear_response, on systems whose transfer functions are known. */
#include "client.h"

#include <math.h>

/* G(s) = (s + 3) / (s^2 + 2 s + 5), whose poles are -1 +- 2i. */
static const char oscillator[] =
    "model Oscillator input Real u; output Real y = 3 * x + v;"
    "  Real x(start = 1, fixed = true), v(start = 0, fixed = true);"
    "equation der(x) = v; der(v) = -5 * x - 2 * v + u + 10; end Oscillator;";

/* L(s) = 4 / (s + 1)^3, closed by negative feedback. */
static const char three_lags[] =
    "model Lags Real e = -4 * c; Real a, b, c;"
    "equation der(a) = e - a; der(b) = a - b; der(c) = b - c; end Lags;";

/* About its operating point, dx/dt = -2 x0 dx + du. */
static const char nonlinear[] = "model Drain input Real u; output Real x(start = 2, fixed = true);"
                                "equation der(x) = u - x^2; end Drain;";

/* Returns NULL on a system without LAPACK. */
static mm_linear_model *linearize(const char *text, mm_linear_options options)
{
    Client *client = client_new();
    mm_model_options source = MM_MODEL_OPTIONS(.text = text);
    mm_linear_model *model;
    options.size = sizeof options;
    options.model = options.model ? options.model : &source;
    options.reporter = &client->reporter;
    if (mm_linearize(&options, &model) != MM_OK)
        client_expect(client, "lapack");
    return model;
}

static void expect_cells(mm_matrix matrix, size_t rows, size_t columns, const double *cells)
{
    ck_assert(matrix.rows == rows && matrix.columns == columns);
    for (size_t i = 0; i < rows * columns; i++)
        ck_assert_double_eq_tol(matrix.cells[i], cells[i], 1e-6);
}

START_TEST(the_matrices_are_the_coefficients)
{
    mm_linear_model *model =
        linearize(oscillator, (mm_linear_options){.steady = true, .matrices_only = true});
    ck_assert_str_eq(model->name, "Oscillator");
    ck_assert_str_eq(model->states.items[0].name, "x");
    ck_assert_double_eq_tol(model->states.items[0].value, 2, 1e-9);
    ck_assert_double_eq_tol(model->outputs.items[0].value, 6, 1e-9);
    expect_cells(model->a, 2, 2, (double[]){0, 1, -5, -2});
    expect_cells(model->b, 2, 1, (double[]){0, 1});
    expect_cells(model->c, 1, 2, (double[]){3, 1});
    expect_cells(model->d, 1, 1, (double[]){0});
    ck_assert(model->eigenvalues.count == 0 && model->transfers.count == 0 && !model->loop);
    mm_linear_model_free(model);
}
END_TEST

START_TEST(a_table_drives_the_model_to_its_point)
{
    mm_linear_model *model = linearize(
        NULL, (mm_linear_options){
                  .model = &MM_MODEL_OPTIONS(.text = nonlinear, .tabled_inputs = NAMES("u")),
                  .input_table = &MM_INPUT_TABLE(.names = NAMES("u"), .rows = 2,
                                                 .cells = (double[]){0, 0, 1, 9}),
                  .at = &(double){20},
                  .matrices_only = true});
    ck_assert_double_eq(model->time, 20);
    ck_assert_double_eq(model->inputs.items[0].value, 9);
    ck_assert_double_eq_tol(model->a.cells[0], -6, 1e-4);
    expect_cells(model->b, 1, 1, (double[]){1});
    mm_linear_model_free(model);
}
END_TEST

START_TEST(a_transfer_function_has_its_roots_and_coefficients)
{
    mm_linear_model *model = linearize(oscillator, (mm_linear_options){0});
    if (!model)
        return;
    const mm_root *upper = &model->eigenvalues.items[0];
    ck_assert_double_eq_tol(upper->re, -1, 1e-12);
    ck_assert_double_eq_tol(upper->im, 2, 1e-12);
    ck_assert_double_eq_tol(upper->frequency, sqrt(5), 1e-12);
    ck_assert_double_eq_tol(upper->damping, 1 / sqrt(5), 1e-12);
    const mm_transfer *transfer = &model->transfers.items[0];
    ck_assert(model->transfers.count == 1 && transfer->zeros.count == 1 &&
              transfer->poles.count == 2);
    expect_cells((mm_matrix){transfer->numerator, 1, 2}, 1, 2, (double[]){1, 3});
    expect_cells((mm_matrix){transfer->denominator, 1, 3}, 1, 3, (double[]){1, 2, 5});
    mm_linear_model_free(model);
}
END_TEST

START_TEST(an_open_loop_has_its_margins)
{
    mm_linear_model *model = linearize(three_lags, (mm_linear_options){.loop = "e"});
    if (!model)
        return;
    const mm_loop *loop = model->loop;
    ck_assert(loop->is_stable && loop->gain_margins.count == 1 && loop->phase_margins.count == 1);
    ck_assert_double_eq_tol(loop->gain_margins.items[0].frequency, sqrt(3), 1e-9);
    ck_assert_double_eq_tol(loop->gain_margins.items[0].value, 20 * log10(2), 1e-9);
    double crossover = sqrt(cbrt(16) - 1);
    ck_assert_double_eq_tol(loop->phase_margins.items[0].value, 180 - 540 * atan(crossover) / M_PI,
                            1e-9);
    mm_linear_model_free(model);
}
END_TEST

START_TEST(responses_outlive_their_model)
{
    mm_linear_model *model =
        linearize(oscillator, (mm_linear_options){.run = &MM_RUN_OPTIONS(.interval = 0.25)});
    if (!model)
        return;
    mm_response *impulse, *step, *bode;
    ck_assert_int_eq(mm_linear_response(model, MM_RESPONSE_IMPULSE, NULL, &impulse), MM_OK);
    ck_assert_int_eq(mm_linear_response(model, MM_RESPONSE_STEP, NULL, &step), MM_OK);
    ck_assert_int_eq(mm_linear_response(model, MM_RESPONSE_BODE, NULL, &bode), MM_OK);
    mm_linear_model_free(model);

    ck_assert_uint_eq(step->count, 5);
    ck_assert_str_eq(step->curves.items[0].name, "y");
    for (size_t i = 0; i < step->count; i++) {
        double t = step->abscissae[i], c = exp(-t) * cos(2 * t), s = exp(-t) * sin(2 * t);
        ck_assert_double_eq_tol(impulse->curves.items[0].values[i], c + s, 1e-12);
        ck_assert_double_eq_tol(step->curves.items[0].values[i], 0.6 - 0.6 * c + 0.2 * s, 1e-12);
    }
    ck_assert_double_eq_tol(bode->abscissae[0], 0.1, 1e-12);
    for (size_t i = 0; i < bode->count; i++) {
        double w = bode->abscissae[i];
        ck_assert_double_eq_tol(bode->curves.items[0].values[i],
                                20 * log10(hypot(3, w) / hypot(5 - w * w, 2 * w)), 1e-9);
        ck_assert_double_eq_tol(bode->curves.items[0].phases[i],
                                (atan2(w, 3) - atan2(2 * w, 5 - w * w)) * 180 / M_PI, 1e-9);
    }
    mm_response_free(impulse);
    mm_response_free(step);
    mm_response_free(bode);
}
END_TEST

START_TEST(wrong_requests_are_refused)
{
    Client *client = client_new();
    mm_linear_options options =
        MM_LINEAR_OPTIONS(.reporter = &client->reporter, .matrices_only = true);
    mm_linear_model *model;
    REFUSED(client, mm_linearize(&options, &model), "no source");
    options.model = &MM_MODEL_OPTIONS(.text = oscillator);
    options.outputs = NAMES("z");
    REFUSED(client, mm_linearize(&options, &model), "no variable matches 'z'");
    options.outputs = NULL;
    options.at = &(double){NAN};
    REFUSED(client, mm_linearize(&options, &model), "not finite");
    ck_assert_ptr_null(model);

    options.at = NULL;
    ck_assert_int_eq(mm_linearize(&options, &model), MM_OK);
    mm_response *response;
    REFUSED(client, mm_linear_response(model, MM_RESPONSE_STEP, &client->reporter, &response),
            "needs a transfer function");
    mm_linear_model_free(model);
}
END_TEST

UNIT_SUITE("linearize", the_matrices_are_the_coefficients, a_table_drives_the_model_to_its_point,
           a_transfer_function_has_its_roots_and_coefficients, an_open_loop_has_its_margins,
           responses_outlive_their_model, wrong_requests_are_refused)
