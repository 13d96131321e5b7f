/* The findings as text. */
#include "cli/linear/findings.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SHOWN = 16, /* rows or columns of a matrix, and roots of a transfer function */
    NUMBER_WIDTH = 12
};

static int wider(int width, const char *name)
{
    return (int)strlen(name) > width ? (int)strlen(name) : width;
}

static void print_quantities(const char *title, Quantities list)
{
    printf("%-9s", title);
    for (uint32_t i = 0; i < list.count && i < MOST_SHOWN; i++)
        printf("%s%s = %.6g", i ? ", " : "", list.items[i].name, list.items[i].value + 0.0);
    if (list.count > MOST_SHOWN)
        printf(", and %u more", list.count - MOST_SHOWN);
    puts(list.count ? "" : "none");
}

static void print_matrix(const char *title, Block block, Quantities rows, Quantities columns)
{
    if (!block.first)
        return;
    if (block.rows > MOST_SHOWN || block.columns > MOST_SHOWN) {
        printf("\n%s is %zu by %zu; -o FILE.json saves it\n", title, block.rows, block.columns);
        return;
    }
    int width = 1;
    VEC_EACH (row, rows)
        width = wider(width, row->name);
    printf("\n%-*s", width + 2, title);
    VEC_EACH (column, columns)
        printf(" %*s", NUMBER_WIDTH, column->name);
    for (size_t i = 0; i < block.rows; i++) {
        printf("\n  %-*s", width, rows.items[i].name);
        for (size_t j = 0; j < block.columns; j++)
            printf(" %*.6g", wider(NUMBER_WIDTH, columns.items[j].name), *entry(block, i, j) + 0.0);
    }
    putchar('\n');
}

/* It stands for its conjugate too. */
static const char *root_text(Arena *arena, double complex root)
{
    if (cimag(root) == 0)
        return text_format(arena, "%.6g", creal(root));
    return text_format(arena, "%.6g +- %.6gi", creal(root), cimag(root));
}

static void print_modes(const Findings *findings)
{
    if (findings->eigenvalues.count > 0)
        printf("\n%-30s %17s %12s\n", "eigenvalues", "frequency [rad/s]", "damping");
    VEC_EACH (root, findings->eigenvalues) {
        if (cimag(*root) < 0)
            continue;
        printf("  %-28s %17.5g", root_text(findings->arena, *root), cabs(*root));
        if (*root != 0)
            printf(" %12.5g", damping_of(*root));
        puts(creal(*root) > 0 ? "  unstable" : "");
    }
}

static void print_roots(Arena *arena, const char *title, Roots roots)
{
    printf("  %s ", title);
    for (uint32_t i = 0; i < roots.count && i < MOST_SHOWN; i++)
        if (cimag(roots.items[i]) >= 0)
            printf("%s%s", i ? ", " : "", root_text(arena, roots.items[i]));
    puts(roots.count == 0 ? "none" : roots.count > MOST_SHOWN ? ", ..." : "");
}

static const char *polynomial_text(Arena *arena, Roots roots, double leading)
{
    Numbers coefficients = polynomial_of(arena, roots, leading);
    Text text = {.arena = arena};
    unsigned terms = 0;
    for (uint32_t i = 0; i <= roots.count; i++) {
        double value = coefficients.items[i];
        uint32_t power = roots.count - i;
        if (value == 0)
            continue;
        text_add(&text, terms++ ? (value < 0 ? " - " : " + ") : (value < 0 ? "-" : ""));
        if (fabs(value) != 1 || power == 0)
            text_addf(&text, "%.6g%s", fabs(value), power ? " " : "");
        text_add(&text, power > 1 ? text_format(arena, "s^%u", power) : power ? "s" : "");
    }
    return text_format(arena, terms > 1 ? "(%s)" : "%s", terms ? text_string(&text) : "0");
}

static void print_transfer(Arena *arena, const Transfer *transfer)
{
    if (transfer->poles.count > MOST_SHOWN)
        printf("  of order %u\n", transfer->poles.count);
    else
        printf("  %s%s%s\n", polynomial_text(arena, transfer->zeros, transfer_gain(transfer)),
               transfer->poles.count ? " / " : "",
               transfer->poles.count ? polynomial_text(arena, transfer->poles, 1) : "");
    if (transfer->poles.count > 0) {
        print_roots(arena, "zeros:", transfer->zeros);
        print_roots(arena, "poles:", transfer->poles);
    }
}

static void print_margins(const Findings *findings)
{
    printf("\nmargins of the loop at %s\n", findings->loop);
    if (findings->loop_transfer.mantissa == 0) {
        puts("  none: no signal comes back at this point");
        return;
    }
    VEC_EACH (margin, findings->margins.gain)
        printf("  gain margin   %.5g dB (a factor of %.5g) at %.5g rad/s\n", margin->value,
               exp10(margin->value / 20), margin->frequency);
    if (findings->margins.gain.count == 0)
        puts("  gain margin   infinite: the phase never crosses -180 degrees");
    VEC_EACH (margin, findings->margins.phase)
        printf("  phase margin  %.5g degrees at %.5g rad/s\n", margin->value, margin->frequency);
    if (findings->margins.phase.count == 0)
        puts("  phase margin  infinite: the gain never crosses 1");
    printf("  the closed loop is %s\n", findings->is_stable ? "stable" : "not stable");
}

void findings_print(const Findings *findings)
{
    const Linearization *model = &findings->model;
    printf("%s, linearised at time %g", model->name, model->time);
    if (findings->loop)
        printf(", with the loop open at %s", findings->loop);
    puts("\n");
    print_quantities("states", model->states);
    print_quantities("inputs", model->inputs);
    print_quantities("outputs", model->outputs);
    print_matrix("A", findings->system.a, model->states, model->states);
    print_matrix("B", findings->system.b, model->states, model->inputs);
    print_matrix("C", findings->system.c, model->outputs, model->states);
    print_matrix("D", findings->system.d, model->outputs, model->inputs);
    print_modes(findings);
    VEC_EACH (channel, findings->channels) {
        printf("\ntransfer function from %s to %s\n", channel->from, channel->to);
        print_transfer(findings->arena, &channel->transfer);
    }
    if (findings->loop)
        print_margins(findings);
}
