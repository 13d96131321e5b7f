/* The class view. It holds the subject, every base of a class that is drawn, and the classes of the
 * components of those that are unfolded. Elsewhere a component is an attribute, which keeps the
 * inner workings of a library out of the picture. */
#include "diagram/diagram.h"

#include "browse/member.h"
#include "diagram/dot.h"

enum {
    MOST_ROWS = 16,   /* in a compartment */
    MOST_ABREAST = 5, /* a subject with more neighbours is drawn from left to right */
    ROW_WIDTH = 46,
    DESCRIPTION_WIDTH = 36
};

typedef struct {
    Instance *class;
    bool is_subject; /* or a base of one */
} Box;

typedef struct {
    const Browser *browser;
    Arena *arena;
    Text *dot;
    const Source *home; /* of the subject */
    VEC(Box) boxes;
    Map by_declaration;
    bool is_sideways;
} View;

typedef struct {
    Text rows;
    uint32_t count;
} Compartment;

/* One line of composition, for all of a class's components that have the same class. */
typedef struct {
    uint32_t box;
    bool is_shared; /* they are outer, so something else owns them */
    Text names;
} Composition;

typedef struct {
    Compartment fixed, varying, behaviour;
    VEC(Composition) compositions;
    Map composition_by_box;
} Insides;

/* `model Ball = Std.Bodies.Ball` only brings that class nearer, and gets no box of its own. */
static Instance *behind_alias(const View *view, Instance *class)
{
    const AstClass *text = class->declaration->definition;
    if (text->form != AST_CLASS_SHORT || text->base.modification || text->dimensions.count)
        return class;
    InstanceList bases = instance_bases(view->browser->tree, class);
    return bases.count == 1 && bases.items[0]->name == class->name ? bases.items[0] : class;
}

static uint32_t box_for(View *view, Instance *class, bool is_subject)
{
    class = behind_alias(view, class);
    uint64_t key = (uintptr_t) class->declaration;
    if (map_get(&view->by_declaration, key) == NO_INDEX) {
        map_put(view->arena, &view->by_declaration, key, view->boxes.count);
        VEC_PUSH(view->arena, view->boxes, (Box){class, is_subject});
    }
    return map_get(&view->by_declaration, key);
}

/* Compartments */

static void add_row(Compartment *compartment, const char *words)
{
    Arena *arena = compartment->rows.arena;
    if (++compartment->count <= MOST_ROWS)
        text_addf(&compartment->rows, "%s" DOT_LEFT "\n", dot_clip(arena, words, ROW_WIDTH));
}

static void print_compartment(Text *dot, const Compartment *compartment)
{
    if (!compartment->count)
        return;
    text_addf(dot, "<tr><td align=\"left\"><font point-size=\"10\">%s",
              text_string(&compartment->rows));
    if (compartment->count > MOST_ROWS)
        text_addf(dot, "and %u more" DOT_LEFT, compartment->count - MOST_ROWS);
    text_add(dot, "</font></td></tr>");
}

static void add_attribute(View *view, Insides *insides, const Instance *component,
                          const Member *member)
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
    add_row(is_fixed ? &insides->fixed : &insides->varying, text_string(&row));
}

static void add_composition(View *view, Insides *insides, const Instance *component,
                            const Member *member)
{
    Composition fresh = {box_for(view, member->contents->type, false),
                         instance_is_reference(component),
                         {.arena = view->arena}};
    uint64_t key = map_pair(fresh.box, fresh.is_shared);
    uint32_t index = map_get(&insides->composition_by_box, key);
    if (index >= insides->compositions.count) {
        index = insides->compositions.count;
        map_put(view->arena, &insides->composition_by_box, key, index);
        VEC_PUSH(view->arena, insides->compositions, fresh);
    }
    Text *names = &insides->compositions.items[index].names;

    text_addf(names, "%s%s%s", names->length ? ", " : "", member->name,
              member->is_optional ? "\u00A0[0..1]" : "");
}

static void add_component(View *view, Insides *insides, Instance *component, bool is_unfolded)
{
    Member member;
    if (!component || (component->is_protected && !is_unfolded) ||
        !member_read(view->browser, component, &member))
        return;
    if (is_unfolded && member.contents->basis == BASIS_COMPOSITE)
        add_composition(view, insides, component, &member);
    else
        add_attribute(view, insides, component, &member);
}

static Insides read_insides(View *view, Box box)
{
    Compartment empty = {.rows.arena = view->arena};
    Insides insides = {.fixed = empty, .varying = empty, .behaviour = empty};
    const AstClass *text = box.class->declaration->definition;
    bool is_unfolded = box.is_subject || text->span.source == view->home;
    VEC_EACH (element, text->elements)
        if ((*element)->kind == AST_ELEMENT_COMPONENT)
            add_component(view, &insides,
                          instance_member(view->browser->tree, box.class, (*element)->name),
                          is_unfolded);
    VEC_EACH (literal, text->literals)
        add_row(&insides.fixed, literal->name->text);
    VEC_EACH (chart, text->charts)
        add_row(&insides.behaviour,
                text_format(view->arena, "\u00ABstatechart\u00BB %s", (*chart)->name->text));
    return insides;
}

/* Boxes and lines */

static void print_heading(const View *view, Instance *class)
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

static void print_compositions(const View *view, uint32_t owner, const Insides *insides)
{
    VEC_EACH (line, insides->compositions)
        text_addf(view->dot, "n%u -> n%u [dir=back arrowtail=%s%s]\n", owner, line->box,
                  line->is_shared ? "odiamond" : "diamond",
                  dot_edge_label(view->arena,
                                 dot_wrap(view->arena, text_string(&line->names), 24, DOT_LEFT)));
}

/* Libraries give a class its icon by a base that holds nothing else. */
static bool is_only_icon(const View *view, Instance *class)
{
    const Contents *contents = instance_contents(view->browser->tree, class);
    if (!contents || contents->components.count || contents->sections.count ||
        contents->charts.count || contents->basis != BASIS_COMPOSITE)
        return false;
    VEC_EACH (base, contents->lineage)
        if (parse_annotation_entry(library_parser(view->browser->library),
                                   base->definition->description.annotation, "Icon"))
            return true;
    return false;
}

/* A base goes above; but sideways, it keeps out of the way of the subject's lines by coming last.
 */
static void print_inheritance(View *view, uint32_t derived, Instance *base_class)
{
    bool is_subject = view->boxes.items[derived].is_subject;
    uint32_t base = box_for(view, base_class, is_subject);
    if (view->is_sideways && !is_subject)
        text_addf(view->dot, "n%u -> n%u [arrowhead=empty arrowsize=1.4]\n", derived, base);
    else
        text_addf(view->dot, "n%u -> n%u [dir=back arrowtail=empty arrowsize=1.4]\n", base,
                  derived);
}

static void print_bases(View *view, uint32_t index, Insides *insides)
{
    InstanceList bases = instance_bases(view->browser->tree, view->boxes.items[index].class);
    VEC_EACH (base, bases) {
        if (!(*base)->declaration)
            add_row(&insides->fixed, text_format(view->arena, "= %s", (*base)->name->text));
        else if (!is_only_icon(view, *base))
            print_inheritance(view, index, *base);
    }
}

static void print_box(View *view, uint32_t index)
{
    Instance *class = view->boxes.items[index].class;
    Insides insides = read_insides(view, view->boxes.items[index]);
    print_bases(view, index, &insides);
    print_compositions(view, index, &insides);
    text_addf(view->dot,
              "n%u [shape=plain label=<<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" "
              "cellpadding=\"5\">",
              index);
    print_heading(view, class);
    print_compartment(view->dot, &insides.fixed);
    print_compartment(view->dot, &insides.varying);
    print_compartment(view->dot, &insides.behaviour);
    text_add(view->dot, "</table>>]\n");
}

/* A package stands for its classes. */
static void add_subjects(View *view, Instance *class)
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
    View view = {browser, browser->arena, dot, .home = class->span.source};
    dot_begin(dot, "nodesep=0.4 ranksep=0.45");
    add_subjects(&view, class);
    for (uint32_t i = 0; i < view.boxes.count; i++) {
        print_box(&view, i);
        view.is_sideways |= i == 0 && view.boxes.count > 1 + MOST_ABREAST;
    }
    text_add(dot, view.is_sideways ? "rankdir=LR nodesep=0.2\n}\n" : "}\n");
}
