/* Prints a linear model as a report for people to read. */
#include "cli/linear/linear.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_SHOWN = 16, /* rows or columns of a matrix, and roots of a transfer function */
    NUMBER_WIDTH = 12
};

static int wider(int width, const char *name)
{
    return (int)strlen(name) > width ? (int)strlen(name) : width;
}

static void print_quantities(const char *title, mm_quantities list)
{
    printf("%-9s", title);
    for (size_t i = 0; i < list.count && i < MOST_SHOWN; i++)
        printf("%s%s = %.6g", i ? ", " : "", list.items[i].name, list.items[i].value + 0.0);
    if (list.count > MOST_SHOWN)
        printf(", and %zu more", list.count - MOST_SHOWN);
    puts(list.count ? "" : "none");
}

static void print_matrix(const char *title, mm_matrix matrix, mm_quantities rows,
                         mm_quantities columns)
{
    if (matrix.rows == 0 || matrix.columns == 0)
        return;
    if (matrix.rows > MOST_SHOWN || matrix.columns > MOST_SHOWN) {
        printf("\n%s is %zu by %zu; -o FILE.json saves it\n", title, matrix.rows, matrix.columns);
        return;
    }
    int width = 1;
    VEC_EACH (row, rows)
        width = wider(width, row->name);
    printf("\n%-*s", width + 2, title);
    VEC_EACH (column, columns)
        printf(" %*s", NUMBER_WIDTH, column->name);
    for (size_t i = 0; i < matrix.rows; i++) {
        printf("\n  %-*s", width, rows.items[i].name);
        for (size_t j = 0; j < matrix.columns; j++)
            printf(" %*.6g", wider(NUMBER_WIDTH, columns.items[j].name),
                   matrix.cells[i * matrix.columns + j] + 0.0);
    }
    putchar('\n');
}

/* The text stands for the conjugate too. */
static const char *root_text(Arena *arena, const mm_root *root)
{
    if (root->im == 0)
        return text_format(arena, "%.6g", root->re);
    return text_format(arena, "%.6g +- %.6gi", root->re, root->im);
}

static void print_modes(Arena *arena, const mm_linear_model *model)
{
    if (model->eigenvalues.count > 0)
        printf("\n%-30s %17s %12s\n", "eigenvalues", "frequency [rad/s]", "damping");
    VEC_EACH (root, model->eigenvalues) {
        if (root->im < 0)
            continue;
        printf("  %-28s %17.5g", root_text(arena, root), root->frequency);
        if (root->frequency != 0)
            printf(" %12.5g", root->damping);
        puts(root->damping < 0 ? "  unstable" : "");
    }
}

static void print_roots(Arena *arena, const char *title, mm_roots roots)
{
    printf("  %s ", title);
    for (size_t i = 0; i < roots.count && i < MOST_SHOWN; i++)
        if (roots.items[i].im >= 0)
            printf("%s%s", i ? ", " : "", root_text(arena, &roots.items[i]));
    puts(roots.count == 0 ? "none" : roots.count > MOST_SHOWN ? ", ..." : "");
}

static const char *polynomial_text(Arena *arena, const double *coefficients, size_t degree,
                                   const char *variable)
{
    Text text = {.arena = arena};
    unsigned terms = 0;
    for (size_t i = 0; i <= degree; i++) {
        double value = coefficients[i];
        size_t power = degree - i;
        if (value == 0)
            continue;
        text_add(&text, terms++ ? (value < 0 ? " - " : " + ") : (value < 0 ? "-" : ""));
        if (fabs(value) != 1 || power == 0)
            text_addf(&text, "%.6g%s", fabs(value), power ? " " : "");
        text_add(&text, power > 1 ? text_format(arena, "%s^%zu", variable, power)
                        : power   ? variable
                                  : "");
    }
    return text_format(arena, terms > 1 ? "(%s)" : "%s", terms ? text_string(&text) : "0");
}

static void print_transfer(Arena *arena, const mm_transfer *transfer, const char *variable)
{
    if (transfer->poles.count > MOST_SHOWN)
        printf("  of order %zu\n", transfer->poles.count);
    else
        printf("  %s%s%s\n",
               polynomial_text(arena, transfer->numerator, transfer->zeros.count, variable),
               transfer->poles.count ? " / " : "",
               transfer->poles.count
                   ? polynomial_text(arena, transfer->denominator, transfer->poles.count, variable)
                   : "");
    if (transfer->poles.count > 0) {
        print_roots(arena, "zeros:", transfer->zeros);
        print_roots(arena, "poles:", transfer->poles);
    }
}

static void print_margins(const mm_linear_model *model)
{
    printf("\nmargins of the loop at %s\n", model->loop->name);
    if (!model->loop->passes_signal) {
        puts("  none: no signal comes back at this point");
        return;
    }
    VEC_EACH (margin, model->loop->gain_margins)
        printf("  gain margin   %.5g dB (a factor of %.5g) at %.5g rad/s\n", margin->value,
               exp10(margin->value / 20), margin->frequency);
    if (model->loop->gain_margins.count == 0)
        puts("  gain margin   infinite: the phase never crosses -180 degrees");
    VEC_EACH (margin, model->loop->phase_margins)
        printf("  phase margin  %.5g degrees at %.5g rad/s\n", margin->value, margin->frequency);
    if (model->loop->phase_margins.count == 0)
        puts("  phase margin  infinite: the gain never crosses 1");
    printf("  the closed loop is %s\n", model->loop->is_stable ? "stable" : "not stable");
}

void linear_print(Arena *arena, const mm_linear_model *model)
{
    printf("%s, linearised at time %g", model->name, model->time);
    if (model->loop)
        printf(", with the loop open at %s", model->loop->name);
    if (model->period > 0)
        printf("\nin discrete time, with the period %g s: x[k + 1] = A x[k] + B u[k]",
               model->period);
    if (model->pade_order > 0)
        printf("\neach delay is a Pade approximant of order %zu, except in the margins and the "
               "Bode response",
               model->pade_order);
    puts("\n");
    print_quantities("states", model->states);
    print_quantities("inputs", model->inputs);
    print_quantities("outputs", model->outputs);
    print_matrix("A", model->a, model->states, model->states);
    print_matrix("B", model->b, model->states, model->inputs);
    print_matrix("C", model->c, model->outputs, model->states);
    print_matrix("D", model->d, model->outputs, model->inputs);
    print_modes(arena, model);
    VEC_EACH (transfer, model->transfers) {
        printf("\ntransfer function from %s to %s\n", transfer->from, transfer->to);
        print_transfer(arena, transfer, model->period > 0 ? "z" : "s");
    }
    if (model->loop)
        print_margins(model);
}
