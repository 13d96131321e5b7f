/* Prints the model for a finished diagram. Every name in the model is declared and has a value, so
 * the model runs without changes. */
#include "plantuml/puml.h"

#include <stdarg.h>
#include <string.h>

static void print_line(Text *text, unsigned depth, const char *format, ...) PRINTF_LIKE(3, 4);

static void print_line(Text *text, unsigned depth, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = text_vformat(text->arena, format, arguments);
    va_end(arguments);
    text_add_indent(text, depth);
    text_addf(text, "%s\n", line);
}

static void print_comments(Text *text, unsigned depth, TextList comments)
{
    VEC_EACH (comment, comments)
        if (**comment)
            print_line(text, depth, "// %s", label_replace_newlines(text->arena, *comment, " "));
}

static const char *description_suffix(Arena *arena, const char *description)
{
    Text text = {.arena = arena};
    if (description && *description) {
        text_add(&text, " ");
        text_add_quoted(&text, label_replace_newlines(arena, description, " "));
    }
    return text_string(&text);
}

/* States */

static bool needs_class(const PumlState *state)
{
    return state->substates.count || state->entry.count || state->exit.count;
}

static const char *class_name(Arena *arena, const PumlState *state)
{
    return needs_class(state) ? identifier_with(arena, state->name, "State") : "State";
}

static const char *modifiers(Arena *arena, const char *first, bool has_first, const char *second,
                             bool has_second)
{
    if (has_first && has_second)
        return text_format(arena, "(%s = true, %s = true)", first, second);
    return has_first || has_second ? text_format(arena, "(%s = true)", has_first ? first : second)
                                   : "";
}

static void print_declaration(Text *text, unsigned depth, const PumlState *state)
{
    const char *description = state->description;
    if (!description && strcmp(state->name, state->words) != 0)
        description = state->words;
    print_comments(text, depth, state->comments);
    print_line(text, depth, "%s %s%s%s;", class_name(text->arena, state), state->name,
               modifiers(text->arena, "isInitial", state->is_initial, "isFinal", state->is_final),
               description_suffix(text->arena, description));
}

static const char *path_from(Arena *arena, const PumlState *ancestor, const PumlState *state)
{
    return state->parent == ancestor
               ? state->name
               : text_format(arena, "%s.%s", path_from(arena, ancestor, state->parent),
                             state->name);
}

static void print_action(Text *text, unsigned depth, const char *head, TextList statements,
                         const char *word)
{
    print_line(text, depth, "%s action", head);
    VEC_EACH (statement, statements)
        print_line(text, depth + 1, "%s", *statement);
    print_line(text, depth, "end %s;", word);
}

static void print_transition(Text *text, unsigned depth, const PumlState *ancestor,
                             const PumlTransition *transition, const char *event)
{
    const PumlLabel *label = &transition->label;
    Text head = {.arena = text->arena};
    text_addf(&head, "transition %s -> %s", path_from(text->arena, ancestor, transition->from),
              path_from(text->arena, ancestor, transition->to));
    if (event)
        text_addf(&head, " event %s", event);
    if (label->guard)
        text_addf(&head, " guard %s", label->guard);
    if (label->statements.count)
        print_action(text, depth, text_string(&head), label->statements, "transition");
    else
        print_line(text, depth, "%s end transition;", text_string(&head));
}

static void print_transitions(Text *text, unsigned depth, const PumlState *state)
{
    VEC_EACH (transition, state->transitions) {
        print_comments(text, depth, (*transition)->comments);
        if (!(*transition)->label.events.count)
            print_transition(text, depth, state, *transition, NULL);
        VEC_EACH (event, (*transition)->label.events)
            print_transition(text, depth, state, *transition, *event);
    }
}

static void print_class(Text *text, unsigned depth, const PumlState *state, const char *name)
{
    print_line(text, depth, "state %s extends State%s;", name,
               modifiers(text->arena, "isConcurrent", state->region_count > 0, "hasHistory",
                         state->has_history));
    if (state->entry.count)
        print_action(text, depth + 1, "entry", state->entry, "entry");
    if (state->exit.count)
        print_action(text, depth + 1, "exit", state->exit, "exit");
    VEC_EACH (substate, state->substates)
        if (needs_class(*substate))
            print_class(text, depth + 1, *substate, class_name(text->arena, *substate));
    VEC_EACH (substate, state->substates)
        print_declaration(text, depth + 1, *substate);
    print_transitions(text, depth + 1, state);
    print_line(text, depth, "end %s;", name);
}

/* The model */

static const struct {
    const char *type, *value;
} types[] = {[PUML_REAL] = {"Real", "0"},
             [PUML_INTEGER] = {"Integer", "0"},
             [PUML_BOOLEAN] = {"Boolean", "false"},
             [PUML_EVENT] = {"event Boolean", "false"}};

static void print_variables(Text *text, const PumlDiagram *diagram)
{
    const char *heading = "equation\n  // to do: say how these come about\n";
    VEC_EACH (variable, diagram->variables)
        print_line(text, 1, "%s %s(start = %s)%s;", types[variable->type].type, variable->name,
                   types[variable->type].value,
                   description_suffix(text->arena, variable->description));
    VEC_EACH (variable, diagram->variables)
        if (!variable->is_assigned) {
            text_add(text, heading);
            heading = "";
            print_line(text, 1, "%s = %s;", variable->name, types[variable->type].value);
        }
}

void puml_print(const PumlDiagram *diagram, const char *name, Text *text)
{
    print_comments(text, 0, diagram->top->comments);
    print_line(text, 0, "model %s%s", name, description_suffix(text->arena, diagram->title));
    print_variables(text, diagram);
    print_line(text, 0, "statechart");
    print_class(text, 1, diagram->top, "Chart");
    print_line(text, 0, "end %s;", name);
}
