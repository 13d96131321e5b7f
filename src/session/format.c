/* Formats a value as the Modelica expression that one would write for it: exactly, for the session
 * to store, or in a form that is easy to read. */
#include "session/wrapper.h"

#include <math.h>
#include <string.h>

/* On a screen, the elements of an array are rounded and a long dimension is shown only by its ends,
 * so that the value can be read at a glance. */
enum {
    ITEM_DIGITS = 8,
    MOST_ITEMS = 20,
    ITEMS_AT_EACH_END = 3
};

typedef struct {
    Flattener *fl;
    ValueFormat format;
    bool rounds;
    Text text;
    size_t cell_width; /* the width of the widest element of a matrix so far */
    bool has_left_out;
    bool has_failed;
} ValueFormatter;

static void add_value(ValueFormatter *formatter, const Value *value, unsigned depth);

static const char *class_name(Flattener *fl, Instance *class)
{
    const InstanceContents *contents = instance_contents(fl->tree, class);
    return instance_path(fl->tree, class->kind == INSTANCE_CLASS ? class : contents->type);
}

static void add_real(ValueFormatter *formatter, double number)
{
    size_t begin = formatter->text.length;
    if (formatter->rounds)
        text_addf(&formatter->text, "%.*g", ITEM_DIGITS, number);
    else
        text_add_number(&formatter->text, number);
    if (formatter->format != FORMAT_EXACT)
        return;
    formatter->has_failed |= !isfinite(number);
    if (!strpbrk(text_string(&formatter->text) + begin, ".e"))
        text_add(&formatter->text, ".0");
}

static void add_scalar(ValueFormatter *formatter, Type type, double number)
{
    Flattener *fl = formatter->fl;
    Text *text = &formatter->text;
    if (type.kind == KIND_BOOLEAN) {
        text_add(text, number != 0 ? "true" : "false");
    } else if (type.kind == KIND_STRING) {
        text_add_quoted(text, name_by_id(fl->ir->strings, (uint32_t)number)->text);
    } else if (type.kind == KIND_ENUMERATION) {
        uint32_t index = number >= 1 ? (uint32_t)number - 1 : 0; /* An unassigned local is 0. */
        text_addf(text, "%s.%s", class_name(fl, type.class),
                  type_literals(fl, type).items[index].name->text);
    } else if (type.kind == KIND_INTEGER && isfinite(number)) {
        text_addf(text, "%.0f", number + 0.0); /* Adding 0.0 turns -0 into 0. */
    } else {
        add_real(formatter, number);
    }
}

/* A record is written as a call of its constructor, with only the fields that the constructor
 * takes. */
static void add_record(ValueFormatter *formatter, const Value *record)
{
    Flattener *fl = formatter->fl;
    text_addf(&formatter->text, "%s(", class_name(fl, record->type.class));
    const char *comma = "";
    VEC_EACH (field, record->fields) {
        Instance *member = instance_member(fl->tree, record->type.class, field->name);
        if (member->is_protected ||
            (member->is_final && instance_contents(fl->tree, member)->binding.value.expr))
            continue;
        text_addf(&formatter->text, "%s%s = ", comma, field->name->text);
        add_value(formatter, field->value, 0);
        comma = ", ";
    }
    text_add(&formatter->text, ")");
}

static uint32_t length_of(Flattener *fl, const Value *array, uint32_t dimension)
{
    uint32_t count = 0;
    dimension_count(fl, array->dimensions[dimension], &count);
    return count;
}

/* An empty array is written with fill(), because Modelica has no `{}`. */
static void add_empty(ValueFormatter *formatter, const Value *array)
{
    Flattener *fl = formatter->fl;
    text_add(&formatter->text, "fill(");
    if (value_has_fields(array))
        add_value(formatter, value_item(fl, array, EXPR_ONE), 0);
    else
        add_scalar(formatter, array->type, 0);
    for (uint32_t i = 0; i < (value_has_fields(array) ? 1 : array->rank); i++)
        text_addf(&formatter->text, ", %u", length_of(fl, array, i));
    text_add(&formatter->text, ")");
}

static void add_spaces(Text *text, size_t count)
{
    text_addf(text, "%*s", (int)count, "");
}

/* Adds a number, right-aligned to the width of the widest so far. */
static void add_cell(ValueFormatter *formatter, const Value *scalar)
{
    ValueFormatter alone = {formatter->fl, formatter->format, formatter->rounds,
                            .text = {.arena = formatter->text.arena}};
    add_value(&alone, scalar, 0);
    if (alone.text.length > formatter->cell_width)
        formatter->cell_width = alone.text.length;
    add_spaces(&formatter->text, formatter->cell_width - alone.text.length);
    text_add(&formatter->text, text_string(&alone.text));
}

static void add_array(ValueFormatter *formatter, const Value *array, unsigned depth)
{
    Flattener *fl = formatter->fl;
    Text *text = &formatter->text;
    bool is_screen = formatter->format == FORMAT_SCREEN;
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
            formatter->has_left_out = true;
            i = count - ITEMS_AT_EACH_END - 1;
        } else if (is_screen && depth > 1 && item->rank == 0 && type_is_numeric(item->type)) {
            add_cell(formatter, item);
        } else {
            add_value(formatter, item, depth > 0 ? depth + 1 : 0);
        }
    }
    text_add(text, "}");
}

/* `depth` is the level of braces, from 1, by which a new row is indented. It is 0 if everything
 * stays on one line. */
static void add_value(ValueFormatter *formatter, const Value *value, unsigned depth)
{
    double number = 0;
    if (value->rank > 0 && length_of(formatter->fl, value, 0) == 0) {
        add_empty(formatter, value);
    } else if (value->rank > 0) {
        add_array(formatter, value, depth);
    } else if (value_has_fields(value)) {
        add_record(formatter, value);
    } else {
        expr_is_literal(formatter->fl->ir, value->expr, &number);
        add_scalar(formatter, value->type, number);
    }
}

const char *format_value(Flattener *fl, const Value *value, ValueFormat format)
{
    ValueFormatter formatter = {fl, format, format == FORMAT_SCREEN && value->rank > 0,
                                .text = {.arena = fl->scratch}};
    add_value(&formatter, value, 1);
    if (formatter.cell_width > 0) { /* The second pass knows the width of the columns. */
        formatter.text.length = 0;
        add_value(&formatter, value, 1);
    }
    if (formatter.has_left_out)
        text_addf(&formatter.text, "  // %s", value_type_name(fl, value));
    return formatter.has_failed ? NULL : text_string(&formatter.text);
}
