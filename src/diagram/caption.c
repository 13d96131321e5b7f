#include "diagram/caption.h"

#include "ast/print.h"
#include "browse/member.h"
#include "diagram/dot.h"

#include <string.h>

enum {
    LABEL_WIDTH = 48,
    MOST_ACTION_LINES = 8
};

static void add_line(Text *label, const char *words)
{
    text_add(label, dot_wrap(label->arena, words, LABEL_WIDTH, DOT_LEFT));
}

/* `head / action` on one line where that fits, else with a statement to a line. */
static void add_behaviour(Text *label, const char *head, AstClauseList action)
{
    Arena *arena = label->arena;
    Text statements = {.arena = arena};
    ast_print_clauses(&statements, action, 1);
    const char *flat = plain_words(arena, text_string(&statements));
    if (!*flat || strlen(head) + strlen(" / ") + strlen(flat) <= LABEL_WIDTH) {
        add_line(label, *flat ? text_format(arena, "%s%s/ %.*s", head, *head ? " " : "",
                                            (int)strlen(flat) - 1, flat)
                              : head);
        return;
    }
    add_line(label, head);
    char *rest = statements.bytes;
    for (uint32_t count = 0; *rest && count < MOST_ACTION_LINES; count++) {
        const char *line = strsep(&rest, "\n");
        text_addf(label, "  %s%*s%s" DOT_LEFT "\n", count ? " " : "/", (int)strspn(line, " ") - 1,
                  "", dot_clip(arena, plain_words(arena, line), LABEL_WIDTH + 16));
    }
    text_add(label, *rest ? "    \u2026" DOT_LEFT : "");
}

void caption_add_transition(Text *label, const AstTransition *transition)
{
    Arena *arena = label->arena;
    Text head = {.arena = arena};
    if (transition->label)
        text_addf(&head, "%s: ", transition->label->text);
    text_add(&head, expr_words(arena, transition->event));
    if (transition->guard)
        text_addf(&head, " [%s]", expr_words(arena, transition->guard));
    add_behaviour(label, plain_words(arena, text_string(&head)), transition->action);
}

/* A parameter that is no literal is not evaluated, so it is shown as it stands. */
static const char *state_details(Arena *arena, const StateNode *state)
{
    Text details = {.arena = arena};
    for (StateParameter i = 0; i < STATE_PARAMETER_COUNT; i++) {
        const AstExpr *value = state->parameters[i].expr;
        if (value && value->kind != AST_BOOLEAN)
            add_line(&details, text_format(arena, "%s = %s", state_parameter_spelling(i),
                                           expr_words(arena, value)));
    }
    VEC_EACH (class, state->lineage)
        if (class->chart->entry.count)
            add_behaviour(&details, "entry", class->chart->entry);
    for (uint32_t i = state->lineage.count; i-- > 0;)
        if (state->lineage.items[i].chart->exit.count)
            add_behaviour(&details, "exit", state->lineage.items[i].chart->exit);
    return text_string(&details);
}

const char *caption_of_state(Arena *arena, const StateNode *state, const char *name)
{
    Text label = {.arena = arena};
    text_addf(
        &label,
        "<<table border=\"0\" cellspacing=\"0\" cellpadding=\"3\"><tr><td><b>%s</b></td></tr>",
        dot_escape(arena, name));
    const char *details = state_details(arena, state);
    if (*details)
        text_addf(&label, "<hr/><tr><td align=\"left\"><font point-size=\"10\">%s</font></td></tr>",
                  details);
    text_add(&label, "</table>>");
    return text_string(&label);
}
