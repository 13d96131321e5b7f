/* Statecharts and dynamic components as text. */
#include "ir/print.h"

static void print_action(Text *text, const Ir *ir, const char *head, FunctionId action,
                         unsigned depth)
{
    text_addf(text, "%saction\n", head);
    print_statements(text, ir, ir_function(ir, action)->body, depth + 1);
    text_add_indent(text, depth);
}

static void print_state_action(Text *text, const Ir *ir, const char *kind, FunctionId action,
                               unsigned depth)
{
    if (!action)
        return;
    text_add_indent(text, depth);
    text_add(text, kind);
    print_action(text, ir, " ", action, depth);
    text_addf(text, "end %s;\n", kind);
}

static void print_transition(Text *text, const Model *model, const Transition *transition,
                             unsigned depth)
{
    const Charts *charts = &model->charts;
    text_add_indent(text, depth);
    text_addf(text, "transition %s%s%s -> %s ", transition->label ? transition->label : "",
              transition->label ? ": " : "", charts->states.items[transition->from].name,
              charts->states.items[transition->to].name);
    if (transition->event != NO_INDEX)
        text_addf(text, "event %s ",
                  ir_slot_name(text->arena, model->ir, charts->events.items[transition->event]));
    if (transition->guard != NO_INDEX)
        text_addf(text, "guard %s ", ir_slot_name(text->arena, model->ir, transition->guard));
    if (transition->action)
        print_action(text, model->ir, "", transition->action, depth);
    text_add(text, "end transition;\n");
}

static void print_parameters(Text *text, const ChartState *state)
{
    const struct {
        const char *name;
        bool holds;
    } parameters[] = {{"isInitial", state->is_initial},
                      {"isFinal", state->is_final},
                      {"isConcurrent", state->is_concurrent},
                      {"hasHistory", state->has_history}};
    bool has_any = false;
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        if (parameters[i].holds)
            text_addf(text, "%s%s = true", has_any ? ", " : "(", parameters[i].name);
        has_any |= parameters[i].holds;
    }
    text_add(text, has_any ? ")" : "");
}

/* A transition is shown after the state that it leaves. */
static void print_state(Text *text, const Model *model, uint32_t number, unsigned depth)
{
    const ChartState *state = &model->charts.states.items[number];
    bool is_simple = !state->substates.count && !state->entry && !state->exit;
    text_add_indent(text, depth);
    text_addf(text, "state %s", state->name);
    print_parameters(text, state);
    text_add(text, is_simple ? ";\n" : "\n");
    print_state_action(text, model->ir, "entry", state->entry, depth + 1);
    print_state_action(text, model->ir, "exit", state->exit, depth + 1);
    VEC_EACH (substate, state->substates)
        print_state(text, model, *substate, depth + 1);
    if (!is_simple) {
        text_add_indent(text, depth);
        text_addf(text, "end %s;\n", state->name);
    }
    VEC_EACH (transition, state->transitions)
        print_transition(text, model, &model->charts.transitions.items[*transition], depth);
}

void print_charts(Text *text, const Model *model)
{
    const Charts *charts = &model->charts;
    if (charts->charts.count || charts->parts.count)
        text_add(text, "statechart\n");
    for (PartId part = 1; part < charts->parts.count; part++) {
        text_add_indent(text, 1);
        text_addf(text, "dynamic %s \"number %u\";\n", charts->parts.items[part].name, part);
    }
    VEC_EACH (chart, charts->charts)
        print_state(text, model, *chart, 1);
}
