/* spell.c: a value as the expression that one would write for it. */
#include "session/turn.h"

#include <math.h>
#include <string.h>

/* On a screen, a long dimension is shown by its ends, and the items of an array are rounded. */
enum {
    ITEM_DIGITS = 8,
    MOST_ITEMS = 20,
    ITEMS_AT_EACH_END = 3
};

typedef struct {
    Flattener *fl;
    Spelling spelling;
    bool rounds;
    Text text;
    size_t cell_width; /* of the widest item of a matrix so far */
    bool has_left_out;
    bool has_failed;
} Speller;

static void add_value(Speller *speller, const Value *value, unsigned depth);

static const char *class_name(Flattener *fl, Instance *class)
{
    const Contents *contents = instance_contents(fl->tree, class);
    return instance_path(fl->tree, class->kind == INSTANCE_CLASS ? class : contents->type);
}

static void add_real(Speller *speller, double number)
{
    size_t begin = speller->text.length;
    if (speller->rounds)
        text_addf(&speller->text, "%.*g", ITEM_DIGITS, number);
    else
        text_add_number(&speller->text, number);
    if (speller->spelling != SPELL_EXACT)
        return;
    speller->has_failed |= !isfinite(number);
    if (!strpbrk(text_string(&speller->text) + begin, ".e"))
        text_add(&speller->text, ".0");
}

static void add_scalar(Speller *speller, Type type, double number)
{
    Flattener *fl = speller->fl;
    Text *text = &speller->text;
    if (type.kind == KIND_BOOLEAN) {
        text_add(text, number != 0 ? "true" : "false");
    } else if (type.kind == KIND_STRING) {
        text_add_quoted(text, name_by_id(fl->ir->strings, (uint32_t)number)->text);
    } else if (type.kind == KIND_ENUMERATION) {
        uint32_t place = number >= 1 ? (uint32_t)number - 1 : 0; /* a local starts as 0 */
        text_addf(text, "%s.%s", class_name(fl, type.class),
                  type_literals(fl, type).items[place].name->text);
    } else if (type.kind == KIND_INTEGER && isfinite(number)) {
        text_addf(text, "%.0f", number + 0.0); /* the sum has no negative zero */
    } else {
        add_real(speller, number);
    }
}

/* As a call of its constructor, which takes only the fields that can be given. */
static void add_record(Speller *speller, const Value *record)
{
    Flattener *fl = speller->fl;
    text_addf(&speller->text, "%s(", class_name(fl, record->type.class));
    const char *comma = "";
    VEC_EACH (field, record->fields) {
        Instance *member = instance_member(fl->tree, record->type.class, field->name);
        if (member->is_protected ||
            (member->is_final && instance_contents(fl->tree, member)->binding.value.expr))
            continue;
        text_addf(&speller->text, "%s%s = ", comma, field->name->text);
        add_value(speller, field->value, 0);
        comma = ", ";
    }
    text_add(&speller->text, ")");
}

static uint32_t length_of(Flattener *fl, const Value *array, uint32_t dimension)
{
    uint32_t count = 0;
    dimension_count(fl, array->dimensions[dimension], &count);
    return count;
}

/* Modelica has no `{}`. */
static void add_empty(Speller *speller, const Value *array)
{
    Flattener *fl = speller->fl;
    text_add(&speller->text, "fill(");
    if (value_has_fields(array))
        add_value(speller, value_item(fl, array, EXPR_ONE), 0);
    else
        add_scalar(speller, array->type, 0);
    for (uint32_t i = 0; i < (value_has_fields(array) ? 1 : array->rank); i++)
        text_addf(&speller->text, ", %u", length_of(fl, array, i));
    text_add(&speller->text, ")");
}

static void add_spaces(Text *text, size_t count)
{
    text_addf(text, "%*s", (int)count, "");
}

/* To the right of a column as wide as the widest so far. */
static void add_cell(Speller *speller, const Value *scalar)
{
    Speller alone = {speller->fl, speller->spelling, speller->rounds,
                     .text = {.arena = speller->text.arena}};
    add_value(&alone, scalar, 0);
    if (alone.text.length > speller->cell_width)
        speller->cell_width = alone.text.length;
    add_spaces(&speller->text, speller->cell_width - alone.text.length);
    text_add(&speller->text, text_string(&alone.text));
}

static void add_array(Speller *speller, const Value *array, unsigned depth)
{
    Flattener *fl = speller->fl;
    Text *text = &speller->text;
    bool is_screen = speller->spelling == SPELL_SCREEN;
    bool has_rows = is_screen && depth > 0 && (array->rank > 1 || value_has_fields(array));
    uint32_t count = length_of(fl, array, 0);
    text_add(text, "{");
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) {
            text_add(text, has_rows ? ",\n" : ", ");
            add_spaces(text, has_rows ? depth : 0);
        }
        const Value *item = value_item(fl, array, expr_integer(fl->ir, i + 1));
        if (is_screen && count > MOST_ITEMS && i == ITEMS_AT_EACH_END) {
            text_add(text, "...");
            speller->has_left_out = true;
            i = count - ITEMS_AT_EACH_END - 1;
        } else if (is_screen && depth > 1 && item->rank == 0 && type_is_numeric(item->type)) {
            add_cell(speller, item);
        } else {
            add_value(speller, item, depth > 0 ? depth + 1 : 0);
        }
    }
    text_add(text, "}");
}

/* `depth` counts the braces that a row stands in, from 1; it is 0 where all stays on one line. */
static void add_value(Speller *speller, const Value *value, unsigned depth)
{
    double number = 0;
    if (value->rank > 0 && length_of(speller->fl, value, 0) == 0) {
        add_empty(speller, value);
    } else if (value->rank > 0) {
        add_array(speller, value, depth);
    } else if (value_has_fields(value)) {
        add_record(speller, value);
    } else {
        expr_is_literal(speller->fl->ir, value->expr, &number);
        add_scalar(speller, value->type, number);
    }
}

const char *spell(Flattener *fl, const Value *value, Spelling spelling)
{
    Speller speller = {fl, spelling, spelling == SPELL_SCREEN && value->rank > 0,
                       .text = {.arena = fl->scratch}};
    add_value(&speller, value, 1);
    if (speller.cell_width > 0) { /* now that the width is known */
        speller.text.length = 0;
        add_value(&speller, value, 1);
    }
    if (speller.has_left_out)
        text_addf(&speller.text, "  // %s", value_type_name(fl, value));
    return speller.has_failed ? NULL : text_string(&speller.text);
}
