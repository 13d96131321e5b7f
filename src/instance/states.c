/* The states that a chart makes: its classes expanded, and their modifiers applied. */
#include "instance/states.h"

#include "base/limit.h"
#include "instance/state_class.h"

typedef struct {
    Tree *tree;
    uint32_t states;
    StateLookup lookup;
} Expansion;

const char *state_parameter_spelling(StateParameter parameter)
{
    static const char *const spellings[] = {"isInitial", "isFinal", "isConcurrent", "hasHistory"};
    return spellings[parameter];
}

/* Modifiers */

static const Layer *with_modification(Tree *tree, const AstModification *modification, Scope *scope,
                                      const Layer *inner)
{
    Layer layer = {.change = change_of(&tree->outlines, modification), .scope = scope};
    return layer_add(tree, layer, inner);
}

/* What the layers say about one member, followed by `inner`. */
static const Layer *member_layers(Tree *tree, const Layer *layer, Name name, const Layer *inner)
{
    if (!layer)
        return inner;
    Layer picked = {.change = change_member(layer->change, name), .scope = layer->scope};
    return layer_add(tree, picked, member_layers(tree, layer->inner, name, inner));
}

static const Layer *layers_joined(Tree *tree, const Layer *outer, const Layer *inner)
{
    return outer ? layer_add(tree, *outer, layers_joined(tree, outer->inner, inner)) : inner;
}

static void apply_change(Tree *tree, StateNode *state, const Change *change, Scope *scope)
{
    Nearest nearest = {.wanted = change->name->text};
    for (StateParameter i = 0; i < STATE_PARAMETER_COUNT; i++) {
        nearest_offer(&nearest, state_parameter_spelling(i));
        if (!name_is(change->name, state_parameter_spelling(i)))
            continue;
        if (!change->value || change->members.count)
            diag_error(tree->diags, change->span, "'%s' needs a value, as in '%s = true'",
                       change->name->text, change->name->text);
        if (!state->parameters[i].expr)
            state->parameters[i] = (ScopedExpr){change->value, scope};
        return;
    }
    if (map_get(&state->by_name, change->name->id) != NO_INDEX && !change->redeclaration)
        return;
    diag_error(tree->diags, change->name_span, "the state '%s' has no '%s' to modify",
               state->name->text, change->name->text);
    diag_hint(tree->diags, "a state has isInitial, isFinal, isConcurrent and hasHistory");
    diag_suggest(tree->diags, &nearest);
}

static void apply_layers(Tree *tree, StateNode *state, const Layer *layer)
{
    for (; layer; layer = layer->inner) {
        if (layer->change->value)
            diag_error(tree->diags, layer->change->span, "the state '%s' cannot be given a value",
                       state->name->text);
        VEC_EACH (change, layer->change->members)
            apply_change(tree, state, *change, layer->scope);
    }
}

/* Making states */

static bool expand(Expansion *expansion, StateNode *state, const StateClass *class,
                   const Layer *layers);

static bool check_substate(Tree *tree, const StateNode *state, const AstElement *element)
{
    const char *name = element->name->text;
    uint32_t earlier = map_get(&state->by_name, element->name->id);
    if (earlier != NO_INDEX) {
        diag_error(tree->diags, element->name_span, "the state '%s' is declared twice", name);
        diag_note(tree->diags, state->substates.items[earlier]->span, "the other one is here");
    } else if (name_is(element->name, "active")) {
        diag_error(tree->diags, element->name_span,
                   "every state has the variable 'active', so no substate may have that name");
    } else if (element->prefixes || element->component.dimensions.count ||
               element->component.condition) {
        diag_error(tree->diags, element->name_span,
                   "'%s' is a substate, so it takes no prefix, size or condition", name);
        diag_hint(tree->diags, "declare parameters and variables in the model, above the chart");
    } else {
        return true;
    }
    return false;
}

static bool check_depth(Expansion *expansion, const StateNode *state, const AstElement *element)
{
    Diags *diags = expansion->tree->diags;
    uint32_t depth = 0;
    for (; state; state = state->parent, depth++)
        if (state->span.source == element->name_span.source &&
            state->span.begin == element->name_span.begin) {
            diag_error(diags, element->name_span, "the state '%s' contains itself",
                       element->name->text);
            return false;
        }
    if (depth == LIMIT_NESTING) {
        diag_error(diags, element->name_span, "states are nested deeper than the limit of %d",
                   LIMIT_NESTING);
        return false;
    }
    if (++expansion->states == LIMIT_STATES)
        diag_error(diags, element->name_span, "the chart has more than the limit of %d states",
                   LIMIT_STATES);
    return expansion->states < LIMIT_STATES;
}

static bool add_substate(Expansion *expansion, StateNode *state, const StateClass *holder,
                         const AstElement *element, const Layer *layers)
{
    Tree *tree = expansion->tree;
    Scope *scope = holder->text.scope;
    if (!check_substate(tree, state, element) || !check_depth(expansion, state, element))
        return false;
    StateNode *substate = ARENA_NEW(tree->arena, StateNode);
    *substate =
        (StateNode){.name = element->name,
                    .path = text_format(tree->arena, "%s.%s", state->path, element->name->text),
                    .span = element->name_span,
                    .parent = state};
    map_put(tree->arena, &state->by_name, element->name->id, state->substates.count);
    VEC_PUSH(tree->arena, state->substates, substate);

    const StateClass *class =
        state_class_find(&expansion->lookup, holder, scope, &element->component.type);
    const Layer *own = with_modification(tree, element->component.modification, scope, NULL);
    return class &&
           expand(expansion, substate, class, member_layers(tree, layers, element->name, own));
}

static bool check_class_names(Tree *tree, const AstState *text)
{
    Map seen = {0};
    VEC_EACH (class, text->classes) {
        if (map_get(&seen, (*class)->name->id) != NO_INDEX) {
            diag_error(tree->diags, (*class)->name_span, "the state class '%s' is defined twice",
                       (*class)->name->text);
            return false;
        }
        map_put(tree->arena, &seen, (*class)->name->id, 0);
    }
    return true;
}

typedef VEC(const StateClass *) Lineage;

static bool may_inherit(Tree *tree, Lineage derived, const AstState *base)
{
    VEC_EACH (class, derived)
        if ((*class)->text.chart == base)
            return state_class_report_circle(tree, base);
    if (derived.count == LIMIT_INHERITANCE)
        diag_error(tree->diags, derived.items[0]->text.chart->name_span,
                   "this state class has more than the limit of %d bases", LIMIT_INHERITANCE);
    return derived.count < LIMIT_INHERITANCE;
}

/* `layers` come from outside the class, and those of its extends clauses lie within them. */
static bool expand(Expansion *expansion, StateNode *state, const StateClass *class,
                   const Layer *layers)
{
    Tree *tree = expansion->tree;
    Lineage lineage = {0};
    for (; class && class->text.chart; class = state_class_base(&expansion->lookup, class)) {
        if (!may_inherit(tree, lineage, class->text.chart))
            return false;
        VEC_PUSH(tree->arena, lineage, class);
        layers = layers_joined(
            tree, layers,
            with_modification(tree, class->text.chart->base.modification, class->text.scope, NULL));
    }
    bool ok = class != NULL;
    while (ok && lineage.count) {
        class = VEC_POP(lineage);
        VEC_PUSH(tree->arena, state->lineage, class->text);
        ok = check_class_names(tree, class->text.chart);
        VEC_EACH (element, class->text.chart->substates)
            ok &= add_substate(expansion, state, class, *element, layers);
    }
    if (ok)
        apply_layers(tree, state, layers);
    return ok;
}

StateNode *chart_instantiate(Tree *tree, const ScopedChart *chart)
{
    DiagMark mark = diag_mark(tree->diags);
    StateNode *state = ARENA_NEW(tree->arena, StateNode);
    *state = (StateNode){.name = chart->chart->name,
                         .path = chart->chart->name->text,
                         .span = chart->chart->name_span};
    expand(&(Expansion){.tree = tree, .lookup.tree = tree}, state,
           state_class_new(tree, chart->chart, chart->scope, NULL), NULL);
    return diag_failed_since(tree->diags, mark) ? NULL : state;
}

StateNode *state_select(Tree *tree, const StateNode *state, const AstPart *part)
{
    uint32_t index = map_get(&state->by_name, part->name->id);
    if (index != NO_INDEX && !part->subscripts.count)
        return state->substates.items[index];
    if (index != NO_INDEX) {
        diag_error(tree->diags, part->span, "'%s' is a state, so it takes no subscript",
                   part->name->text);
        return NULL;
    }
    diag_error(tree->diags, part->span, "'%s' has no substate '%s'", state->path, part->name->text);
    Nearest nearest = {.wanted = part->name->text};
    nearest_offer(&nearest, "active");
    VEC_EACH (substate, state->substates) {
        nearest_offer(&nearest, (*substate)->name->text);
        if (map_get(&(*substate)->by_name, part->name->id) != NO_INDEX)
            diag_hint(tree->diags, "it lies deeper: write '%s.%s'", (*substate)->name->text,
                      part->name->text);
    }
    diag_suggest(tree->diags, &nearest);
    return NULL;
}

const StateNode *state_follow(Tree *tree, const StateNode *state, const AstPath *path)
{
    for (uint32_t i = 0; state && i < path->parts.count; i++)
        state = state_select(tree, state, &path->parts.items[i]);
    return state;
}
