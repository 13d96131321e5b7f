/* The component view: a model's components and connectors, and the variables that lie between. */
#include "diagram/diagram.h"

#include "diagram/dot.h"
#include "diagram/links.h"

#include <string.h>

enum {
    LABEL_WIDTH = 26,
    MOST_NAMED = 8 /* links on one line */
};

static const struct {
    const char *meaning, *sample, *colour, *style;
} kinds[] = {
    [LINK_CONNECTOR] = {"connector", "\u25A0\u2500\u2500\u25A0", DOT_INK,
                        "dir=both arrowtail=box arrowhead=box arrowsize=0.7"},
    [LINK_EQUATION] = {"scalar equation", "\u25A1\u2500\u2500\u25A1", DOT_BLUE,
                       "dir=both arrowtail=obox arrowhead=obox arrowsize=0.7"},
    [LINK_SIGNAL] = {"input/output", "\u2500\u2500\u25B6", DOT_BLUE, "arrowsize=0.9"},
    [LINK_MIXED] = {"mixed", "\u25CF\u2501\u2501\u25CF", DOT_INK,
                    "dir=both arrowtail=dot arrowhead=dot arrowsize=0.6 penwidth=2.5"},
};

typedef struct {
    const Browser *browser;
    Arena *arena;
    Text *dot;
    MemberList members;
    VEC(LinkList) bundles; /* each holds the links between one pair of members */
    IndexList *neighbours;
    uint32_t *turns;
    bool has_kind[COUNT_OF(kinds)];
    bool has_actions;
} View;

/* Arranging */

static bool is_repeat(const View *view, Map *seen, const Link *link)
{
    const char *words = text_format(view->arena, "%d %u %s %u %s", link->kind, link->from.member,
                                    link->from.port, link->to.member, link->to.port);
    Name key = name_of(library_parser(view->browser->library)->names, words);
    bool is_known = map_get(seen, key->id) != NO_INDEX;
    map_put(view->arena, seen, key->id, 0);
    return is_known;
}

static void make_bundles(View *view, LinkList links)
{
    Map seen = {0};
    Map by_members = {0};
    view->neighbours = ARENA_ARRAY(view->arena, IndexList, view->members.count);
    VEC_EACH (link, links) {
        uint32_t from = link->from.member;
        uint32_t to = link->to.member;
        uint64_t key = from < to ? map_pair(from, to) : map_pair(to, from);
        uint32_t index = map_get(&by_members, key);
        if (index >= view->bundles.count) {
            index = view->bundles.count;
            map_put(view->arena, &by_members, key, index);
            VEC_PUSH(view->arena, view->bundles, (LinkList){0});
            VEC_PUSH(view->arena, view->neighbours[from], to);
            VEC_PUSH(view->arena, view->neighbours[to], from);
        }
        LinkList *bundle = &view->bundles.items[index];
        if (!is_repeat(view, &seen, link))
            VEC_PUSH(view->arena, *bundle, *link);
    }
}

static bool is_always_shown(const Member *member)
{
    return member->role >= ROLE_CONNECTOR && member->role != ROLE_VARIABLE;
}

/* What only gives values goes to the left. A variable has a turn, and is shown, only if the search
 * comes to it from a component or a connector. False if there is neither. */
static bool choose_turns(View *view, LinkList links)
{
    uint32_t count = view->members.count;
    bool *takes = ARENA_ARRAY(view->arena, bool, count);
    VEC_EACH (link, links) {
        takes[link->to.member] = true;
        takes[link->from.member] |= link->kind == LINK_CONNECTOR;
    }
    IndexList starts = {0};
    for (uint32_t pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < count; i++)
            if (is_always_shown(&view->members.items[i]) && (pass || !takes[i]))
                VEC_PUSH(view->arena, starts, i);
    view->turns = dot_order(view->arena, view->neighbours, count, starts);
    for (uint32_t i = 0; i < count; i++)
        view->turns[i] += view->turns[i] && takes[i] ? count : 0;
    return starts.count > 0;
}

/* Drawing */

static void print_part(const View *view, uint32_t index, const Member *member)
{
    Arena *arena = view->arena;

    text_addf(view->dot,
              "n%u [shape=box style=\"filled%s\" fillcolor=" DOT_FILL
              " margin=\"0.16,0.1\" label=<<b>%s</b><br/><font point-size=\"10\">%s%s</font>",
              index, member->is_optional ? ",dashed" : "", dot_escape(arena, member->name),
              member->prefixes, dot_escape(arena, member->contents->type->name->text));
    if (*member->condition)
        text_addf(view->dot, "<br/><font point-size=\"9\" color=" DOT_FAINT ">if %s</font>",
                  dot_clip(arena, member->condition, 30));
    text_add(view->dot, ">]\n");
}

static void print_member(const View *view, uint32_t index)
{
    const Member *member = &view->members.items[index];
    if (member->role == ROLE_PART) {
        print_part(view, index, member);
        return;
    }
    const char *look =
        member->role == ROLE_VARIABLE ? "style=rounded color=" DOT_BLUE : "penwidth=1.5";
    text_addf(view->dot, "n%u [shape=box %s height=0.3 width=0.3 fontsize=10 label=<%s>]\n", index,
              look, dot_escape(view->arena, member->name));
}

static bool runs_back(const View *view, const Link *link)
{
    return view->turns[link->from.member] > view->turns[link->to.member];
}

/* The names at its two ends, the left one first. */
static const char *link_words(const View *view, const Link *link)
{
    bool is_back = runs_back(view, link);
    const char *left = is_back ? link->to.port : link->from.port;
    const char *right = is_back ? link->from.port : link->to.port;
    if (!*left || !*right || (link->kind == LINK_EQUATION && strcmp(left, right) == 0))
        return *left ? left : right;
    const char *sign = link->kind != LINK_SIGNAL ? "\u2013" : is_back ? "\u2190" : "\u2192";
    return text_format(view->arena, "%s\u00A0%s\u00A0%s", left, sign, right);
}

static void print_line(View *view, LinkKind kind, LinkList links)
{
    Text words = {.arena = view->arena};
    bool by_action = true;
    VEC_EACH (link, links) {
        const char *ends = link - links.items < MOST_NAMED    ? link_words(view, link)
                           : link - links.items == MOST_NAMED ? "\u2026"
                                                              : "";
        text_addf(&words, "%s%s", words.length && *ends ? ", " : "", ends);
        by_action &= link->by_action;
    }
    const Link *first = links.items;
    bool is_back = runs_back(view, first);
    const char *label = dot_wrap(view->arena, text_string(&words), LABEL_WIDTH, DOT_CENTRE);
    text_addf(view->dot, "n%u -> n%u [%s%s color=%s%s%s]\n",
              is_back ? first->to.member : first->from.member,
              is_back ? first->from.member : first->to.member,
              is_back && kind == LINK_SIGNAL ? "dir=back " : "", kinds[kind].style,
              kinds[kind].colour, by_action ? " style=dashed" : "",
              dot_edge_label(view->arena, label));
    view->has_kind[kind] = true;
    view->has_actions |= by_action;
}

/* Connections and signals have a line each; equations share one, and so does a mixture. */
static void print_bundle(View *view, LinkList bundle)
{
    LinkKind kind = bundle.items[0].kind;
    VEC_EACH (link, bundle)
        kind = link->kind == kind ? kind : LINK_MIXED;
    if (kind == LINK_EQUATION || kind == LINK_MIXED) {
        print_line(view, kind, bundle);
        return;
    }
    VEC_EACH (link, bundle)
        print_line(view, kind, (LinkList){link, 1, 1});
}

static void print_legend(const View *view, const Instance *class)
{
    text_addf(view->dot, "label=<<table border=\"0\" cellspacing=\"8\"><tr><td><b>%s</b></td>",
              dot_escape(view->arena, class->name->text));
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        if (view->has_kind[kind])
            text_addf(view->dot, "<td><font point-size=\"10\" color=%s>%s %s</font></td>",
                      kinds[kind].colour, kinds[kind].sample, kinds[kind].meaning);
    if (view->has_actions)
        text_add(view->dot, "<td><font point-size=\"10\">- - - made by an action</font></td>");
    text_add(view->dot, "</tr></table>>\n");
}

void diagram_components(const Browser *browser, Instance *class, Text *dot)
{
    View view = {browser, browser->arena, .dot = dot};
    const Contents *contents = instance_contents(browser->tree, class);
    if (!contents)
        return;
    VEC_EACH (component, contents->components) {
        Member member;
        if (member_read(browser, *component, &member))
            VEC_PUSH(view.arena, view.members, member);
    }
    if (view.members.count < contents->components.count)
        return;
    LinkList links = links_find(browser, contents, view.members);
    make_bundles(&view, links);
    if (!choose_turns(&view, links)) {
        Diags *diags = library_parser(browser->library)->diags;
        diag_error(diags, class->span, "'%s' has no components or connectors to draw",
                   class->name->text);
        diag_hint(diags, "the class view shows its variables");
        return;
    }

    dot_begin(dot, "rankdir=LR nodesep=0.25 ranksep=0.3 labelloc=t labeljust=l");
    text_add(dot, "edge [fontsize=9]\n");
    for (uint32_t i = 0; i < view.members.count; i++)
        if (view.turns[i])
            print_member(&view, i);
    VEC_EACH (bundle, view.bundles)
        if (view.turns[bundle->items[0].from.member])
            print_bundle(&view, *bundle);
    print_legend(&view, class);
    text_add(dot, "}\n");
}
