/* Draws the UML class diagram of a class, which is called the subject.
 *
 * The diagram has a box for the subject and for every base class of a class that is drawn. A class
 * is unfolded if it is the subject, a base of the subject, or defined in the same file. The classes
 * of its structured components then get boxes too, joined to it by composition lines. In any other
 * class a component is only an attribute, which keeps the internals of a library out of the
 * picture. The list of boxes is also the work queue: printing a box may append more. */
#include "diagram/diagram.h"

#include "browse/summary.h"
#include "diagram/dot.h"

enum {
    MAX_ROWS = 16, /* A compartment lists this many rows, and counts the rest. */
    MAX_NEIGHBOURS_IN_ROW =
        5,          /* With more neighbours than this, the graph runs from left to right. */
    ROW_WIDTH = 46, /* in characters, as is the next */
    DESCRIPTION_WIDTH = 36
};

typedef struct {
    Instance *class;
    bool is_subject; /* It is a subject, or a base class of one. */
} ClassBox;

typedef struct {
    const Browser *browser;
    Arena *arena;
    Text *dot;
    const Source *subject_source; /* the file that defines the subject */
    VEC(ClassBox) boxes;
    Map by_declaration;
    bool is_sideways;
} ClassView;

typedef struct {
    Text rows;
    uint32_t count;
} Compartment;

/* One composition line. It stands for all components of a class that have the same class. */
typedef struct {
    uint32_t box;
    bool is_shared; /* The components are outer, so another class owns them. */
    Text names;
} Composition;

typedef struct {
    Compartment parameters, variables, charts;
    VEC(Composition) compositions;
    Map composition_by_box;
} ClassBoxContents;

/* A definition such as `model Ball = Std.Bodies.Ball` is only an alias, and gets no box of its own.
 * This returns the class that it names. */
static Instance *resolve_alias(const ClassView *view, Instance *class)
{
    const AstClass *text = class->declaration->definition;
    if (text->form != AST_CLASS_SHORT || text->base.modification || text->dimensions.count)
        return class;
    InstanceList bases = instance_bases(view->browser->tree, class);
    return bases.count == 1 && bases.items[0]->name == class->name ? bases.items[0] : class;
}

static uint32_t box_for(ClassView *view, Instance *class, bool is_subject)
{
    class = resolve_alias(view, class);
    uint64_t key = (uintptr_t) class->declaration;
    if (map_get(&view->by_declaration, key) == NO_INDEX) {
        map_put(view->arena, &view->by_declaration, key, view->boxes.count);
        VEC_PUSH(view->arena, view->boxes, (ClassBox){class, is_subject});
    }
    return map_get(&view->by_declaration, key);
}

/* Compartments */

static void add_row(Compartment *compartment, const char *line)
{
    Arena *arena = compartment->rows.arena;
    if (++compartment->count <= MAX_ROWS)
        text_addf(&compartment->rows, "%s" DOT_LEFT "\n", dot_clip(arena, line, ROW_WIDTH));
}

static void print_compartment(Text *dot, const Compartment *compartment)
{
    if (!compartment->count)
        return;
    text_addf(dot, "<tr><td align=\"left\"><font point-size=\"10\">%s",
              text_string(&compartment->rows));
    if (compartment->count > MAX_ROWS)
        text_addf(dot, "and %u more" DOT_LEFT, compartment->count - MAX_ROWS);
    text_add(dot, "</font></td></tr>");
}

static void add_attribute(ClassView *view, ClassBoxContents *body, const Instance *component,
                          const ComponentSummary *member)
{
    static const char *const roles[ROLE_COUNT] = {
        [ROLE_CONSTANT] = "constant ", [ROLE_INPUT] = "input ", [ROLE_OUTPUT] = "output "};
    bool is_fixed = member->role == ROLE_PARAMETER || member->role == ROLE_CONSTANT;
    Text row = {.arena = view->arena};
    text_addf(&row, "%s %s : %s%s%s", component->is_protected ? "#" : "+", member->name,
              member->prefixes, roles[member->role] ? roles[member->role] : "",
              member->contents->type->name->text);
    if (is_fixed && *member->value)
        text_addf(&row, " = %s", member->value);
    add_row(is_fixed ? &body->parameters : &body->variables, text_string(&row));
}

static void add_composition(ClassView *view, ClassBoxContents *body, const Instance *component,
                            const ComponentSummary *member)
{
    Composition added = {box_for(view, member->contents->type, false),
                         instance_is_only_outer(component),
                         {.arena = view->arena}};
    uint64_t key = map_pair(added.box, added.is_shared);
    uint32_t index = map_get(&body->composition_by_box, key);
    if (index >= body->compositions.count) {
        index = body->compositions.count;
        map_put(view->arena, &body->composition_by_box, key, index);
        VEC_PUSH(view->arena, body->compositions, added);
    }
    Text *names = &body->compositions.items[index].names;

    text_addf(names, "%s%s%s", names->length ? ", " : "", member->name,
              member->is_optional ? "\u00A0[0..1]" : "");
}

static void add_component(ClassView *view, ClassBoxContents *body, Instance *component,
                          bool is_unfolded)
{
    ComponentSummary member;
    if (!component || (component->is_protected && !is_unfolded) ||
        !component_summarize(view->browser, component, &member))
        return;
    if (is_unfolded && member.contents->underlying == UNDERLYING_COMPOSITE)
        add_composition(view, body, component, &member);
    else
        add_attribute(view, body, component, &member);
}

static ClassBoxContents read_box_contents(ClassView *view, ClassBox box)
{
    Compartment empty = {.rows.arena = view->arena};
    ClassBoxContents body = {.parameters = empty, .variables = empty, .charts = empty};
    const AstClass *text = box.class->declaration->definition;
    bool is_unfolded = box.is_subject || text->span.source == view->subject_source;
    VEC_EACH (element, text->elements)
        if ((*element)->kind == AST_ELEMENT_COMPONENT)
            add_component(view, &body,
                          instance_member(view->browser->tree, box.class, (*element)->name),
                          is_unfolded);
    VEC_EACH (literal, text->literals)
        add_row(&body.parameters, literal->name->text);
    VEC_EACH (chart, text->charts)
        add_row(&body.charts,
                text_format(view->arena, "\u00ABstatechart\u00BB %s", (*chart)->name->text));
    return body;
}

/* Boxes and lines */

static void print_heading(const ClassView *view, Instance *class)
{
    const AstClass *text = class->declaration->definition;
    const char *name = dot_escape(view->arena, class->name->text);
    text_addf(view->dot,
              "<tr><td bgcolor=" DOT_FILL "><font point-size=\"9\">\u00AB%s\u00BB</font><br/>",
              class_kind(view->arena, text));
    text_addf(view->dot,
              text->prefixes & AST_PREFIX_PARTIAL ? "<b><i>%s</i></b><br/>" : "<b>%s</b><br/>",
              name);
    const char *description = class_description(view->browser, class);
    if (*description)
        text_addf(view->dot, "<font point-size=\"9\" color=" DOT_FAINT ">%s</font>",
                  dot_wrap(view->arena, description, DESCRIPTION_WIDTH, DOT_CENTRE));
    text_add(view->dot, "</td></tr>");
}

static void print_compositions(const ClassView *view, uint32_t owner, const ClassBoxContents *body)
{
    VEC_EACH (line, body->compositions)
        text_addf(view->dot, "n%u -> n%u [dir=back arrowtail=%s%s]\n", owner, line->box,
                  line->is_shared ? "odiamond" : "diamond",
                  dot_edge_label(view->arena,
                                 dot_wrap(view->arena, text_string(&line->names), 24, DOT_LEFT)));
}

/* Returns whether a class has an icon and nothing else. Libraries use such base classes only to
 * share icons. */
static bool is_only_icon(const ClassView *view, Instance *class)
{
    const InstanceContents *contents = instance_contents(view->browser->tree, class);
    if (!contents || contents->components.count || contents->sections.count ||
        contents->charts.count || contents->underlying != UNDERLYING_COMPOSITE)
        return false;
    VEC_EACH (base, contents->hierarchy)
        if (parse_annotation_entry(library_parser(view->browser->library),
                                   base->definition->description.annotation, "Icon"))
            return true;
    return false;
}

/* A base class is drawn above the derived class. In a sideways graph, the bases of other classes
 * than the subject go last instead, where they do not cross the subject's lines. */
static void print_inheritance(ClassView *view, uint32_t derived, Instance *base_class)
{
    bool is_subject = view->boxes.items[derived].is_subject;
    uint32_t base = box_for(view, base_class, is_subject);
    if (view->is_sideways && !is_subject)
        text_addf(view->dot, "n%u -> n%u [arrowhead=empty arrowsize=1.4]\n", derived, base);
    else
        text_addf(view->dot, "n%u -> n%u [dir=back arrowtail=empty arrowsize=1.4]\n", base,
                  derived);
}

static void print_bases(ClassView *view, uint32_t index, ClassBoxContents *body)
{
    InstanceList bases = instance_bases(view->browser->tree, view->boxes.items[index].class);
    VEC_EACH (base, bases) {
        if (!(*base)->declaration)
            add_row(&body->parameters, text_format(view->arena, "= %s", (*base)->name->text));
        else if (!is_only_icon(view, *base))
            print_inheritance(view, index, *base);
    }
}

static void print_box(ClassView *view, uint32_t index)
{
    Instance *class = view->boxes.items[index].class;
    ClassBoxContents body = read_box_contents(view, view->boxes.items[index]);
    print_bases(view, index, &body);
    print_compositions(view, index, &body);
    text_addf(view->dot,
              "n%u [shape=plain label=<<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" "
              "cellpadding=\"5\">",
              index);
    print_heading(view, class);
    print_compartment(view->dot, &body.parameters);
    print_compartment(view->dot, &body.variables);
    print_compartment(view->dot, &body.charts);
    text_add(view->dot, "</table>>]\n");
}

/* For a package, the subjects are the classes in it. */
static void add_subjects(ClassView *view, Instance *class)
{
    if (class->declaration->definition->restriction == AST_IS_PACKAGE) {
        InstanceList members = browse_classes(view->browser, class);
        VEC_EACH (member, members)
            box_for(view, *member, true);
    }
    if (!view->boxes.count)
        box_for(view, class, true);
}

void diagram_classes(const Browser *browser, Instance *class, Text *dot)
{
    ClassView view = {browser, browser->arena, dot, .subject_source = class->span.source};
    dot_begin(dot, "nodesep=0.4 ranksep=0.45");
    add_subjects(&view, class);
    for (uint32_t i = 0; i < view.boxes.count; i++) {
        print_box(&view, i);
        view.is_sideways |= i == 0 && view.boxes.count > 1 + MAX_NEIGHBOURS_IN_ROW;
    }
    text_add(dot, view.is_sideways ? "rankdir=LR nodesep=0.2\n}\n" : "}\n");
}
