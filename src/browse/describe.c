/* The members of a class, by their roles. */
#include "browse/member.h"

typedef struct {
    const Browser *browser;
    Text *text;
    Sheet sheet; /* of the section under way */
} Description;

static void add_row(Description *description, SheetRow row)
{
    VEC_PUSH(description->browser->arena, description->sheet, row);
}

static void end_section(Description *description, const char *heading)
{
    if (description->sheet.count)
        text_addf(description->text, "\n%s\n", heading);
    sheet_print(description->text, description->sheet);
    description->sheet.count = 0;
}

static const char *value_words(Arena *arena, const Member *member)
{
    if (*member->value)
        return text_format(arena, "= %s", member->value);
    return *member->start ? text_format(arena, "start %s", member->start) : NULL;
}

/* A part's class has its full name, by which it can be described in turn. */
static void add_member(Description *description, const Member *member)
{
    Arena *arena = description->browser->arena;
    Instance *type = member->contents->type;
    const char *type_name = member->role == ROLE_PART
                                ? instance_path(description->browser->tree, type)
                                : type->name->text;
    const char *words = member->description;
    if (*member->condition)
        words = text_format(arena, "%s%s(if %s)", words, *words ? " " : "", member->condition);
    add_row(
        description,
        (SheetRow){.cells = {member->name, text_format(arena, "%s%s", member->prefixes, type_name),
                             member->unit, value_words(arena, member), words}});
}

static void add_members(Description *description, InstanceList components)
{
    static const char *const headings[ROLE_COUNT] = {
        [ROLE_PARAMETER] = "Parameters", [ROLE_CONSTANT] = "Constants",
        [ROLE_CONNECTOR] = "Connectors", [ROLE_INPUT] = "Inputs",
        [ROLE_OUTPUT] = "Outputs",       [ROLE_VARIABLE] = "Variables",
        [ROLE_PART] = "Components"};
    VEC(Member) members = {0};
    VEC_EACH (component, components) {
        Member member;
        if (!(*component)->is_protected && member_read(description->browser, *component, &member))
            VEC_PUSH(description->browser->arena, members, member);
    }
    for (Role role = 0; role < ROLE_COUNT; role++) {
        VEC_EACH (member, members)
            if (member->role == role)
                add_member(description, member);
        end_section(description, headings[role]);
    }
}

static void add_named(Description *description, Name name, const char *words)
{
    add_row(description,
            (SheetRow){.cells = {name->text, plain_words(description->browser->arena, words)}});
}

static void add_attributes(Description *description, const Binding *attributes)
{
    for (Attribute attribute = 0; attributes && attribute < ATTRIBUTE_COUNT; attribute++) {
        const AstExpr *value = attributes[attribute].value.expr;
        if (value)
            add_row(description,
                    (SheetRow){.cells = {attribute_spelling(attribute),
                                         expr_words(description->browser->arena, value)}});
    }
}

static void add_classes(Description *description, InstanceList classes)
{
    const Browser *browser = description->browser;
    VEC_EACH (class, classes)
        add_row(description, class_row(browser, *class));
}

void browse_describe(const Browser *browser, Text *text)
{
    Instance *class = tree_choose_class(browser->tree, browser->opened, browser->name);
    const Contents *contents = class ? instance_contents(browser->tree, class) : NULL;
    if (!contents)
        return;
    class_print_heading(browser, text, class);
    InstanceList bases = instance_bases(browser->tree, class);
    VEC_EACH (base, bases)
        text_addf(text, "extends %s\n", instance_path(browser->tree, *base));

    Description description = {.browser = browser, .text = text};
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
