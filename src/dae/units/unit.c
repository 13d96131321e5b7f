/* Parses, multiplies, compares and prints units. The parser is a recursive descent over the
 * grammar of unit expressions (specification, 19.1). */
#include "dae/units/unit.h"

#include "base/text.h"
#include "base/vec.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The deepest nesting of parentheses. No real unit comes near it, and it bounds the recursion. */
enum {
    MAX_NESTING = 16
};

/* The base units come first, in the order of Unit.powers. unit_to_text prints the first entry
 * that agrees, and looks no further than the first entry whose scale is not 1. */
static const struct {
    const char *symbol;
    Unit unit;
} symbols[] = {
    {"kg", {1, {1}}},
    {"m", {1, {0, 1}}},
    {"s", {1, {0, 0, 1}}},
    {"A", {1, {0, 0, 0, 1}}},
    {"K", {1, {0, 0, 0, 0, 1}}},
    {"mol", {1, {0, 0, 0, 0, 0, 1}}},
    {"cd", {1, {0, 0, 0, 0, 0, 0, 1}}},
    {"N", {1, {1, 1, -2}}},
    {"Pa", {1, {1, -1, -2}}},
    {"J", {1, {1, 2, -2}}},
    {"W", {1, {1, 2, -3}}},
    {"C", {1, {0, 0, 1, 1}}},
    {"V", {1, {1, 2, -3, -1}}},
    {"F", {1, {-1, -2, 4, 2}}},
    {"Ohm", {1, {1, 2, -3, -2}}},
    {"S", {1, {-1, -2, 3, 2}}},
    {"Wb", {1, {1, 2, -2, -1}}},
    {"T", {1, {1, 0, -2, -1}}},
    {"H", {1, {1, 2, -2, -2}}},
    {"g", {1e-3, {1}}}, /* unit_to_text stops here */
    {"rad", {1, {0}}},
    {"sr", {1, {0}}},
    {"Hz", {1, {0, 0, -1}}},
    {"Bq", {1, {0, 0, -1}}},
    {"Gy", {1, {0, 2, -2}}},
    {"Sv", {1, {0, 2, -2}}},
    {"kat", {1, {0, 0, -1, 0, 0, 1}}},
    {"lm", {1, {0, 0, 0, 0, 0, 0, 1}}},
    {"lx", {1, {0, -2, 0, 0, 0, 0, 1}}},
    {"var", {1, {1, 2, -3}}},
    {"degC", {1, {0, 0, 0, 0, 1}}},
    {"degF", {5.0 / 9, {0, 0, 0, 0, 1}}},
    {"degRk", {5.0 / 9, {0, 0, 0, 0, 1}}},
    {"deg", {M_PI / 180, {0}}},
    {"rev", {2 * M_PI, {0}}},
    {"rpm", {2 * M_PI / 60, {0, 0, -1}}},
    {"min", {60, {0, 0, 1}}},
    {"h", {3600, {0, 0, 1}}},
    {"d", {86400, {0, 0, 1}}},
    {"l", {1e-3, {0, 3}}},
    {"L", {1e-3, {0, 3}}},
    {"bar", {1e5, {1, -1, -2}}},
    {"eV", {1.602176634e-19, {1, 2, -2}}},
};

static const struct {
    const char *symbol;
    double scale;
} prefixes[] = {{"", 1},      {"Y", 1e24},  {"Z", 1e21}, {"E", 1e18}, {"P", 1e15},  {"T", 1e12},
                {"G", 1e9},   {"M", 1e6},   {"k", 1e3},  {"h", 1e2},  {"da", 1e1},  {"d", 1e-1},
                {"c", 1e-2},  {"m", 1e-3},  {"u", 1e-6}, {"n", 1e-9}, {"p", 1e-12}, {"f", 1e-15},
                {"a", 1e-18}, {"z", 1e-21}, {"y", 1e-24}};

static const Unit one = {1, {0}};

Unit unit_times(Unit a, Unit b, double exponent)
{
    a.scale *= pow(b.scale, exponent);
    for (int i = 0; i < UNIT_BASE_COUNT; i++)
        a.powers[i] += (float)(b.powers[i] * exponent);
    return a;
}

Unit unit_power(Unit unit, double exponent)
{
    return unit_times(one, unit, exponent);
}

/* The tolerance of 0.02 lets a power that was written in decimals, such as 0.333, stand for the
 * exact fraction. */
bool units_agree(Unit a, Unit b)
{
    for (int i = 0; i < UNIT_BASE_COUNT; i++)
        if (fabsf(a.powers[i] - b.powers[i]) > 0.02F)
            return false;
    return fabs(a.scale / b.scale - 1) < 0.02;
}

/* Parsing. Each function reads its part of the grammar at `*at` and advances it, or returns
 * false. */

static bool accept(const char **at, char wanted)
{
    bool is_there = **at == wanted;
    *at += is_there;
    return is_there;
}

static bool read_operand(const char **at, Unit *unit)
{
    const char *word = *at;
    while (isalpha((unsigned char)**at))
        ++*at;
    for (size_t p = 0; p < COUNT_OF(prefixes); p++) {
        size_t skipped = strlen(prefixes[p].symbol);
        if (strncmp(word, prefixes[p].symbol, skipped) != 0)
            continue;
        size_t length = (size_t)(*at - word) - skipped;
        for (size_t s = 0; s < COUNT_OF(symbols); s++) {
            if (!strncmp(word + skipped, symbols[s].symbol, length) && !symbols[s].symbol[length]) {
                *unit = symbols[s].unit;
                unit->scale *= prefixes[p].scale;
                return true;
            }
        }
    }
    return false;
}

static bool read_factor(const char **at, Unit *unit)
{
    if (!read_operand(at, unit))
        return false;
    if (isdigit((unsigned char)(*at)[**at == '+' || **at == '-'])) {
        char *end;
        *unit = unit_power(*unit, (double)strtol(*at, &end, 10));
        *at = end;
    }
    return true;
}

static bool read_factors(const char **at, Unit *unit)
{
    *unit = one;
    if (accept(at, '1'))
        return true;
    do {
        Unit factor;
        if (!read_factor(at, &factor))
            return false;
        *unit = unit_times(*unit, factor, 1);
    } while (accept(at, '.'));
    return true;
}

static bool read_expression(const char **at, Unit *unit, int depth);

static bool read_group(const char **at, Unit *unit, int depth)
{
    return depth < MAX_NESTING && read_expression(at, unit, depth + 1) && accept(at, ')');
}

static bool read_expression(const char **at, Unit *unit, int depth)
{
    if (!(accept(at, '(') ? read_group(at, unit, depth) : read_factors(at, unit)))
        return false;
    if (!accept(at, '/'))
        return true;
    Unit divisor;
    if (!(accept(at, '(') ? read_group(at, &divisor, depth) : read_factor(at, &divisor)))
        return false;
    *unit = unit_times(*unit, divisor, -1);
    return true;
}

bool unit_parse(const char *text, Unit *unit)
{
    return read_expression(&text, unit, 0) && !*text;
}

/* Printing */

/* Prints the base units whose powers have this sign, and returns how many there are. */
static int print_powers(Text *text, Unit unit, float sign)
{
    int count = 0;
    for (int i = 0; i < UNIT_BASE_COUNT; i++) {
        float power = sign * unit.powers[i];
        if (power <= 0)
            continue;
        text_addf(text, "%s%s", count++ ? "." : "", symbols[i].symbol);
        if (power != 1)
            text_addf(text, "%.3g", power);
    }
    return count;
}

const char *unit_to_text(Arena *arena, Unit unit)
{
    Text text = {.arena = arena};
    if (fabs(unit.scale - 1) > 1e-9)
        text_addf(&text, "%g ", unit.scale);
    unit.scale = 1;
    for (size_t i = 0; symbols[i].unit.scale == 1; i++)
        if (units_agree(unit, symbols[i].unit))
            return text_format(arena, "%s%s", text_string(&text), symbols[i].symbol);

    if (!print_powers(&text, unit, 1))
        text_add(&text, "1");
    Text divisor = {.arena = arena};
    int count = print_powers(&divisor, unit, -1);
    if (count)
        text_addf(&text, count > 1 ? "/(%s)" : "/%s", text_string(&divisor));
    return text_string(&text);
}
