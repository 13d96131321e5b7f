/* The statechart view: the charts of a class, then those of its components' classes.
 * A state with substates is a cluster. Graphviz draws edges only between nodes, so a cluster has a
 * node at its top and an unseen one at its bottom, and an edge to either is cut off at the border.
 */
#include "diagram/diagram.h"

#include "diagram/caption.h"
#include "diagram/dot.h"

#define UNSEEN "[shape=point style=invis width=0 height=0]"
#define MARK "shape=point fillcolor=" DOT_INK

/* All the transitions from one state to another. */
typedef struct {
    const StateNode *from, *to;
    uint32_t from_within, to_within; /* the substates of their holder that the two are, or lie in */
    Text label;
} Arrow;
typedef VEC(Arrow) ArrowList;

typedef struct {
    const Browser *browser;
    Arena *arena;
    Text *dot;
    uint32_t state_count;
    uint32_t detour_count;
    Map seen; /* the charts that are drawn, and the classes that have been searched for them */
} View;

static bool is_set(const StateNode *state, StateParameter parameter)
{
    const AstExpr *value = state->parameters[parameter].expr;
    return value && value->kind == AST_BOOLEAN && value->number != 0;
}

/* Finding arrows */

/* With no label, it would go unseen on an arrow that it shared. */
static bool is_bare(const AstTransition *transition)
{
    return !transition->label && !transition->event && !transition->guard &&
           !transition->action.count;
}

static ArrowList find_arrows(const View *view, const StateNode *state)
{
    ArrowList arrows = {0};
    Map by_ends = {0};
    VEC_EACH (class, state->lineage)
        VEC_EACH (transition, class->chart->transitions) {
            const AstPath *from = &(*transition)->from;
            const AstPath *to = &(*transition)->to;
            Arrow arrow = {state_follow(view->browser->tree, state, from),
                           state_follow(view->browser->tree, state, to),
                           map_get(&state->by_name, from->parts.items[0].name->id),
                           map_get(&state->by_name, to->parts.items[0].name->id),
                           {.arena = view->arena}};
            if (!arrow.from || !arrow.to)
                continue;
            uint64_t ends =
                map_pair(arrow.from->number, 2 * arrow.to->number + is_bare(*transition));
            if (map_get(&by_ends, ends) == NO_INDEX) {
                map_put(view->arena, &by_ends, ends, arrows.count);
                VEC_PUSH(view->arena, arrows, arrow);
            }
            caption_add_transition(&arrows.items[map_get(&by_ends, ends)].label, *transition);
        }
    return arrows;
}

/* From the initial substate downwards, with the dead ends last. */
static uint32_t *order_substates(const View *view, const StateNode *state, ArrowList arrows)
{
    uint32_t count = state->substates.count;
    IndexList *successors = ARENA_ARRAY(view->arena, IndexList, count);
    VEC_EACH (arrow, arrows)
        VEC_PUSH(view->arena, successors[arrow->from_within], arrow->to_within);
    IndexList starts = {0};
    for (uint32_t pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < count; i++)
            if (pass || is_set(state->substates.items[i], STATE_IS_INITIAL))
                VEC_PUSH(view->arena, starts, i);
    uint32_t *turns = dot_order(view->arena, successors, count, starts);
    for (uint32_t i = 0; i < count; i++)
        turns[i] += successors[i].count ? 0 : count;
    return turns;
}

/* Drawing arrows */

typedef struct {
    const char *node;
    const char *cut; /* the attribute that ends the edge at a cluster's border, or "" */
} Anchor;

/* Where an edge that runs downwards meets the state, with its head or with its tail. */
static Anchor anchor_at(const View *view, const StateNode *state, bool is_head)
{
    if (!state->substates.count)
        return (Anchor){text_format(view->arena, "n%u", state->number), ""};
    return (Anchor){
        text_format(view->arena, "%s%u", is_head ? "top" : "bottom", state->number),
        text_format(view->arena, " l%s=cluster%u", is_head ? "head" : "tail", state->number)};
}

static void print_edge(const View *view, Anchor upper, Anchor lower, const char *attributes)
{
    text_addf(view->dot, "%s -> %s [%s%s%s]\n", upper.node, lower.node, attributes, upper.cut,
              lower.cut);
}

static bool holds(const StateNode *outer, const StateNode *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner && outer->substates.count;
}

/* No edge can be cut off at a cluster that holds both its ends, so it goes by way of its label. */
static void print_detour(View *view, const Arrow *arrow)
{
    Anchor via = {text_format(view->arena, "via%u", view->detour_count++), ""};
    text_addf(
        view->dot,
        "%s [shape=none style=solid fontsize=10 margin=0 width=0.1 height=0.1 label=\"\"%s]\n",
        via.node, dot_edge_label(view->arena, text_string(&arrow->label)));
    print_edge(view, anchor_at(view, arrow->from, false), via, "dir=none");
    print_edge(view, anchor_at(view, arrow->to, false), via, "dir=back");
}

static void print_arrow(View *view, const Arrow *arrow, const uint32_t *turns)
{
    if (holds(arrow->from, arrow->to) || holds(arrow->to, arrow->from)) {
        print_detour(view, arrow);
        return;
    }
    bool is_back = turns[arrow->from_within] > turns[arrow->to_within];
    print_edge(view, anchor_at(view, is_back ? arrow->to : arrow->from, false),
               anchor_at(view, is_back ? arrow->from : arrow->to, true),
               text_format(view->arena, "%s%s", is_back ? "dir=back" : "",
                           dot_edge_label(view->arena, text_string(&arrow->label))));
}

/* States */

/* The top node is the initial mark, if the state has one. */
static void print_marks(const View *view, const StateNode *state)
{
    Anchor top = {text_format(view->arena, "top%u", state->number), ""};
    bool is_marked = false;
    VEC_EACH (substate, state->substates)
        is_marked |= is_set(*substate, STATE_IS_INITIAL) && !is_set(state, STATE_IS_CONCURRENT);
    text_addf(view->dot, "%s %s\n", top.node, is_marked ? "[" MARK " width=0.16]" : UNSEEN);
    if (is_marked && is_set(state, STATE_HAS_HISTORY)) {
        Anchor history = {text_format(view->arena, "history%u", state->number), ""};
        text_addf(view->dot, "%s [shape=circle fixedsize=true width=0.3 height=0.3 label=H]\n",
                  history.node);
        print_edge(view, top, history, "weight=4");
        top = history;
    }
    VEC_EACH (substate, state->substates)
        if (!is_marked || is_set(*substate, STATE_IS_INITIAL))
            print_edge(view, top, anchor_at(view, *substate, true),
                       is_marked ? "weight=4" : "style=invis");
}

static void print_insides(View *view, const StateNode *state)
{
    ArrowList arrows = find_arrows(view, state);
    const uint32_t *turns = order_substates(view, state, arrows);
    bool *has_lower = ARENA_ARRAY(view->arena, bool, state->substates.count);
    print_marks(view, state);
    VEC_EACH (arrow, arrows) {
        print_arrow(view, arrow, turns);
        has_lower[arrow->from_within] |= turns[arrow->from_within] < turns[arrow->to_within];
        has_lower[arrow->to_within] |= turns[arrow->to_within] < turns[arrow->from_within];
    }
    if (!state->parent)
        return;
    Anchor bottom = {text_format(view->arena, "bottom%u", state->number), ""};
    text_addf(view->dot, "%s " UNSEEN "\n", bottom.node);
    for (uint32_t i = 0; i < state->substates.count; i++)
        if (!has_lower[i])
            print_edge(view, anchor_at(view, state->substates.items[i], false), bottom,
                       "style=invis");
}

/* A final mark has its name on an unseen loop, since Graphviz makes room for that. */
static void print_simple_state(const View *view, const StateNode *state, const char *caption)
{
    uint32_t number = state->number;
    if (is_set(state, STATE_IS_FINAL))
        text_addf(view->dot,
                  "n%u [" MARK " width=0.14 height=0.14 peripheries=2]\n"
                  "n%u -> n%u [dir=none penwidth=0 fontsize=11 label=%s]\n",
                  number, number, number, caption);
    else
        text_addf(view->dot, "n%u [label=%s]\n", number, caption);
}

/* It recurses as deep as the states nest, as chart_instantiate has done. */
static void print_state(View *view, StateNode *state, const char *name)
{
    state->number = view->state_count++;
    const char *caption = caption_of_state(view->arena, state, name);
    if (!state->substates.count) {
        print_simple_state(view, state, caption);
        return;
    }
    const char *style = !state->parent                               ? "solid"
                        : is_set(state->parent, STATE_IS_CONCURRENT) ? "dashed"
                                                                     : "rounded,filled";
    text_addf(view->dot,
              "subgraph cluster%u {\ngraph [style=\"%s\" fillcolor=" DOT_PALE " color=" DOT_INK
              " margin=12 labeljust=l label=%s]\n",
              state->number, style, caption);
    VEC_EACH (substate, state->substates)
        print_state(view, *substate, (*substate)->name->text);
    print_insides(view, state);
    text_add(view->dot, "}\n");
}

/* Charts */

static bool is_new(View *view, uintptr_t address)
{
    if (map_get(&view->seen, address) != NO_INDEX)
        return false;
    map_put(view->arena, &view->seen, address, 0);
    return true;
}

static void print_charts(View *view, const Instance *class, const Contents *contents)
{
    VEC_EACH (chart, contents->charts) {
        StateNode *top = is_new(view, (uintptr_t)chart->chart)
                             ? chart_instantiate(view->browser->tree, chart)
                             : NULL;
        if (top)
            print_state(view, top,
                        text_format(view->arena, "%s.%s", class->name->text, top->name->text));
    }
}

void diagram_charts(const Browser *browser, Instance *class, Text *dot)
{
    View view = {browser, browser->arena, .dot = dot};
    /* The older ranking fails on some edges between nested clusters. */
    dot_begin(dot, "compound=true newrank=true nodesep=0.35 ranksep=0.25");
    text_add(
        dot,
        "node [shape=box style=\"rounded,filled\" fillcolor=" DOT_FILL
        " margin=\"0.1,0.04\" height=0.4]\nedge [arrowhead=vee arrowtail=vee arrowsize=0.8]\n");
    InstanceList classes = {0};
    VEC_PUSH(view.arena, classes, class);
    for (uint32_t i = 0; i < classes.count; i++) {
        const Contents *contents = instance_contents(browser->tree, classes.items[i]);
        if (!contents)
            return;
        print_charts(&view, classes.items[i], contents);
        VEC_EACH (component, contents->components) {
            const Contents *part = instance_contents(browser->tree, *component);
            if (part && part->basis == BASIS_COMPOSITE &&
                is_new(&view, (uintptr_t)part->type->declaration))
                VEC_PUSH(view.arena, classes, part->type);
        }
    }
    text_add(dot, "}\n");
    if (!view.state_count)
        diag_error(library_parser(browser->library)->diags, class->span,
                   "neither '%s' nor any of its components has a statechart", class->name->text);
}
