/* Writes the output of `minimo list`, which is a table of classes, and of `minimo describe`, which
 * has one table for each role that a member can have. */
#include "base/text.h"
#include "base/vec.h"
#include "browse/packages.h"
#include "browse/summary.h"

/* Tables with aligned columns */

enum {
    TABLE_COLUMNS = 5
};

typedef struct {
    const char *cells[TABLE_COLUMNS]; /* NULL for an empty cell */
} TextTableRow;

typedef VEC(TextTableRow) TextTable;

enum {
    COLUMN_GAP = 2, /* the spaces before each column */
    /* A wider cell shifts the rest of its own row but does not widen the column, so that one long
     * value does not spread the whole table. */
    MAX_COLUMN_WIDTH = 38
};

/* Returns the number of UTF-8 characters in a cell. */
static size_t width_of(const char *cell)
{
    size_t width = 0;
    for (; cell && *cell; cell++)
        width += ((unsigned char)*cell & 0xC0) != 0x80;
    return width;
}

static void print_row(Text *text, const TextTableRow *row, const size_t *widths)
{
    size_t written = 0;
    size_t begin = COLUMN_GAP;
    for (size_t i = 0; i < TABLE_COLUMNS; i++) {
        size_t width = width_of(row->cells[i]);
        if (width) {
            size_t gap = begin > written + COLUMN_GAP ? begin - written : COLUMN_GAP;
            text_addf(text, "%*s%s", (int)gap, "", row->cells[i]);
            written += gap + width;
        }
        begin += widths[i] ? widths[i] + COLUMN_GAP : 0;
    }
    text_add(text, "\n");
}

static void print_table(Text *text, TextTable table)
{
    size_t widths[TABLE_COLUMNS] = {0};
    VEC_EACH (row, table)
        for (size_t i = 0; i < TABLE_COLUMNS; i++) {
            size_t width = width_of(row->cells[i]);
            if (width > widths[i] && width <= MAX_COLUMN_WIDTH)
                widths[i] = width;
        }
    VEC_EACH (row, table)
        print_row(text, row, widths);
}

/* Listing the classes in a package */

static TextTableRow class_row(const Browser *browser, Instance *class, const char *name)
{
    return (TextTableRow){.cells = {name,
                                    class_kind(browser->arena, class->declaration->definition),
                                    class_is_experiment(browser, class) ? "experiment" : NULL,
                                    class_description(browser, class)}};
}

static void print_heading(const Browser *browser, Text *text, Instance *class)
{
    const char *description = class_description(browser, class);
    text_addf(text, "%s %s%s%s\n", class_kind(browser->arena, class->declaration->definition),
              instance_path(browser->tree, class), *description ? ": " : "", description);
}

void browse_list(const Browser *browser, bool is_recursive, Text *text)
{
    Instance *package;
    InstanceList classes = chosen_classes(browser, &package);
    if (package)
        print_heading(browser, text, package);
    if (is_recursive)
        classes = with_nested_classes(browser, package, classes);
    TextTable table = {0};
    VEC_EACH (class, classes) {
        const char *name =
            is_recursive ? instance_path(browser->tree, *class) : (*class)->name->text;
        VEC_PUSH(browser->arena, table, class_row(browser, *class, name));
    }
    print_table(text, table);
}

/* Describing the members of a class */

typedef struct {
    const Browser *browser;
    Text *text;
    TextTable table; /* the rows of the current section */
} DescriptionWriter;

static void add_row(DescriptionWriter *description, TextTableRow row)
{
    VEC_PUSH(description->browser->arena, description->table, row);
}

static void end_section(DescriptionWriter *description, const char *heading)
{
    if (description->table.count)
        text_addf(description->text, "\n%s\n", heading);
    print_table(description->text, description->table);
    description->table.count = 0;
}

static const char *value_text(Arena *arena, const ComponentSummary *member)
{
    if (*member->value)
        return text_format(arena, "= %s", member->value);
    return *member->start ? text_format(arena, "start %s", member->start) : NULL;
}

/* The class of a submodel is shown with its full name, so that the user can ask for its description
 * next. */
static void add_member(DescriptionWriter *description, const ComponentSummary *member)
{
    Arena *arena = description->browser->arena;
    Instance *type = member->contents->type;
    const char *type_name = member->role == ROLE_SUBMODEL
                                ? instance_path(description->browser->tree, type)
                                : type->name->text;
    const char *comment = member->description;
    if (*member->condition)
        comment =
            text_format(arena, "%s%s(if %s)", comment, *comment ? " " : "", member->condition);
    add_row(description,
            (TextTableRow){.cells = {member->name,
                                     text_format(arena, "%s%s", member->prefixes, type_name),
                                     member->unit, value_text(arena, member), comment}});
}

static void add_members(DescriptionWriter *description, InstanceList components)
{
    static const char *const headings[ROLE_COUNT] = {
        [ROLE_PARAMETER] = "Parameters", [ROLE_CONSTANT] = "Constants",
        [ROLE_CONNECTOR] = "Connectors", [ROLE_INPUT] = "Inputs",
        [ROLE_OUTPUT] = "Outputs",       [ROLE_VARIABLE] = "Variables",
        [ROLE_SUBMODEL] = "Components"};
    VEC(ComponentSummary) members = {0};
    VEC_EACH (component, components) {
        ComponentSummary member;
        if (!(*component)->is_protected &&
            component_summarize(description->browser, *component, &member))
            VEC_PUSH(description->browser->arena, members, member);
    }
    for (ComponentRole role = 0; role < ROLE_COUNT; role++) {
        VEC_EACH (member, members)
            if (member->role == role)
                add_member(description, member);
        end_section(description, headings[role]);
    }
}

static void add_named(DescriptionWriter *description, Name name, const char *comment)
{
    add_row(
        description,
        (TextTableRow){.cells = {name->text, single_line(description->browser->arena, comment)}});
}

static void add_attributes(DescriptionWriter *description, const Binding *attributes)
{
    for (Attribute attribute = 0; attributes && attribute < ATTRIBUTE_COUNT; attribute++) {
        const AstExpr *value = attributes[attribute].value.expr;
        if (value)
            add_row(description,
                    (TextTableRow){.cells = {attribute_spelling(attribute),
                                             expr_as_line(description->browser->arena, value)}});
    }
}

static void add_classes(DescriptionWriter *description, InstanceList classes)
{
    const Browser *browser = description->browser;
    VEC_EACH (class, classes)
        add_row(description, class_row(browser, *class, (*class)->name->text));
}

void browse_describe(const Browser *browser, Text *text)
{
    Instance *class = tree_choose_class(browser->tree, browser->opened, browser->name);
    const InstanceContents *contents = class ? instance_contents(browser->tree, class) : NULL;
    if (!contents)
        return;
    print_heading(browser, text, class);
    InstanceList bases = instance_bases(browser->tree, class);
    VEC_EACH (base, bases)
        text_addf(text, "extends %s\n", instance_path(browser->tree, *base));

    DescriptionWriter description = {.browser = browser, .text = text};
    add_members(&description, contents->components);
    VEC_EACH (chart, contents->charts)
        add_named(&description, chart->chart->name, chart->chart->description.text);
    end_section(&description, "Statecharts");
    VEC_EACH (literal, contents->literals)
        add_named(&description, literal->name, literal->description.text);
    end_section(&description, "Values");
    add_attributes(&description, contents->attributes);
    end_section(&description, "Attributes");
    add_classes(&description, browse_classes(browser, class));
    end_section(&description, "Classes");
}
