#include "cli/study/factor.h"

#include "cli/messages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_DIGITS = 14,        /* of a range's values, which drops the error of adding up steps */
    LARGEST_EXACT_POWER = 22 /* of ten, in a double */
};

static const char forms[] =
    "write 9:0.1:10, '{0.7,0.8}', 'uniform(9,10)' or 'normal(9.8,0.1)' after the '='";

static char *trimmed(Arena *arena, const char *begin, const char *end)
{
    while (begin < end && *begin == ' ')
        begin++;
    while (begin < end && end[-1] == ' ')
        end--;
    return text_format(arena, "%.*s", (int)(end - begin), begin);
}

const char *split_assignment(Arena *arena, const char *text, const char **rest)
{
    const char *equals = strchr(text, '=');
    if (!equals)
        return NULL;
    *rest = trimmed(arena, equals + 1, strchr(equals, '\0'));
    const char *name = trimmed(arena, text, equals);
    return *name && **rest ? name : NULL;
}

size_t read_numbers(Arena *arena, const char *text, const char *separator, double *numbers,
                    size_t most)
{
    for (size_t count = 0; count < most; count++) {
        const char *next = strstr(text, separator);
        char *item = trimmed(arena, text, next ? next : strchr(text, '\0')), *end;
        numbers[count] = strtod(item, &end);
        if (end == item || *end || !isfinite(numbers[count]))
            return 0;
        if (!next)
            return count + 1;
        text = next + strlen(separator);
    }
    return 0;
}

/* ---- Lists */

/* The first comma outside brackets and strings, or the end. */
static const char *end_of_item(const char *text)
{
    int depth = 0;
    bool is_quoted = false;
    for (; *text && (*text != ',' || depth > 0 || is_quoted); text++) {
        if (*text == '\\' && text[1])
            text++;
        else if (*text == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted)
            depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    }
    return text;
}

static Setting read_setting(Arena *arena, const char *text)
{
    double number;
    if (read_numbers(arena, text, ",", &number, 1))
        return (Setting){number, NULL};
    return (Setting){strcmp(text, "true") == 0 ? 1 : strcmp(text, "false") == 0 ? 0 : NAN, text};
}

static bool read_list(Factor *factor, Arena *arena, const char *items)
{
    for (const char *end = NULL; !end || *end; items = end + 1) {
        end = end_of_item(items);
        const char *item = trimmed(arena, items, end);
        if (!*item)
            return false;
        VEC_PUSH(arena, factor->settings, read_setting(arena, item));
        factor->varied.needs_translation |= isnan(VEC_LAST(factor->settings).number) != 0;
    }
    factor->count = factor->settings.count;
    return true;
}

/* ---- Ranges and distributions */

/* What stands between `opening` at the text's start and `closing` at its end; or NULL. */
static const char *enclosed(Arena *arena, const char *text, const char *opening, char closing)
{
    size_t length = strlen(text), skipped = strlen(opening);
    if (length <= skipped || strncmp(text, opening, skipped) != 0 || text[length - 1] != closing)
        return NULL;
    return trimmed(arena, text + skipped, text + length - 1);
}

static bool make_range(Factor *factor, const double *numbers, size_t count, const char *text,
                       mm_reporter *reporter)
{
    factor->kind = FACTOR_RANGE;
    factor->origin = numbers[0];
    factor->scale = count == 3 ? numbers[1] : 1;
    double steps = (numbers[count - 1] - factor->origin) / factor->scale;
    steps = floor(steps + 1e-9); /* the last value may be out of reach by a rounding error */
    static const char form[] = "a range is FIRST:STEP:LAST";
    if (steps < 0)
        return complain(reporter, form, "the range in '%s' is empty", text);
    if (!(steps < LIMIT_RUNS))
        return complain(reporter, form,
                        "the range in '%s' has too small a step: the limit is %d runs", text,
                        LIMIT_RUNS);
    factor->count = (size_t)steps + 1;
    return true;
}

static bool make_distribution(Factor *factor, FactorKind kind, const double *numbers,
                              const char *text, mm_reporter *reporter)
{
    factor->kind = kind;
    factor->origin = numbers[0];
    factor->scale = kind == FACTOR_UNIFORM ? numbers[1] - numbers[0] : numbers[1];
    return factor->scale >= 0 ||
           complain(reporter, "write uniform(LOW, HIGH) or normal(MEAN, DEVIATION)",
                    "the distribution in '%s' has a negative width", text);
}

bool factor_read(Factor *factor, Arena *arena, const char *text, mm_reporter *reporter)
{
    const char *values = "";
    *factor = (Factor){.varied.name = split_assignment(arena, text, &values)};
    if (!factor->varied.name)
        return complain(reporter, forms, "--vary takes NAME=VALUES, not '%s'", text);

    double numbers[3];
    size_t count = read_numbers(arena, values, ":", numbers, COUNT_OF(numbers));
    if (count > 1)
        return make_range(factor, numbers, count, text, reporter);
    const char *uniform = enclosed(arena, values, "uniform(", ')');
    const char *normal = enclosed(arena, values, "normal(", ')');
    if ((uniform || normal) &&
        read_numbers(arena, uniform ? uniform : normal, ",", numbers, 2) == 2)
        return make_distribution(factor, uniform ? FACTOR_UNIFORM : FACTOR_NORMAL, numbers, text,
                                 reporter);
    const char *items = count == 1 ? values : enclosed(arena, values, "{", '}');
    return (items && read_list(factor, arena, items)) ||
           complain(reporter, forms, "cannot read the values in '%s'", text);
}

/* 0.1:0.1:1 is to hold 0.3, and not 0.30000000000000004. */
static double range_value(const Factor *factor, size_t index)
{
    double offset = (double)index * factor->scale, value = factor->origin + offset;
    double decimals = KEPT_DIGITS - floor(log10(fmax(fabs(factor->origin), fabs(offset))));
    if (index == 0 || decimals < 0 || decimals > LARGEST_EXACT_POWER)
        return value;
    double power = pow(10, decimals);
    return round(value * power) / power + 0.0; /* and no -0 */
}

Setting factor_value(const Factor *factor, size_t index)
{
    return factor->kind == FACTOR_LIST ? factor->settings.items[index]
                                       : (Setting){range_value(factor, index), NULL};
}

/* The output function of SplitMix64 (Steele, Lea and Flood, 2014). */
static uint64_t scramble(uint64_t bits)
{
    bits += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* Strictly between 0 and 1. */
static double share_of(uint64_t bits)
{
    return ((double)(bits >> 12) + 0.5) * 0x1p-52;
}

Setting factor_draw(const Factor *factor, uint64_t seed, size_t sample)
{
    uint64_t bits = scramble(seed);
    for (const char *letter = factor->varied.name; *letter; letter++)
        bits = scramble(bits ^ (unsigned char)*letter);
    bits = scramble(bits ^ scramble(sample));
    double draw = share_of(bits);
    if (factor->kind == FACTOR_NORMAL) /* by Box and Muller */
        draw = sqrt(-2 * log(draw)) * cos(2 * M_PI * share_of(scramble(bits)));
    return (Setting){factor->origin + factor->scale * draw, NULL};
}
