/* The error messages for names that are not declared. The hint comes from a table of common
 * mistakes, or else names the most similar identifier in scope. */
#include "flatten/chart/chart.h"
#include "flatten/intrinsic/intrinsic.h"

#include <ctype.h>
#include <string.h>

/* These are names that people know from textbooks and other languages, each with its hint. */
typedef struct {
    const char *name;
    bool is_called;
    const char *hint;
    const char *replacement; /* or NULL, if it takes more than another name */
} CommonMistake;

static const CommonMistake common_mistakes[] = {
    {"t", false, "the simulated time is called 'time'", "time"},
    {"dt", false, "there is no time step: the derivative of x is written 'der(x)'", NULL},
    {"Time", false, "the simulated time is called 'time'", "time"},
    {"pi", false, "declare it: 'constant Real pi = 2*asin(1);', or use Modelica.Constants.pi",
     "Modelica.Constants.pi"},
    {"PI", false, "declare it: 'constant Real PI = 2*asin(1);', or use Modelica.Constants.pi",
     "Modelica.Constants.pi"},
    {"e", false, "write exp(x) for a power of e, or use Modelica.Constants.e", NULL},
    {"inf", false, "use Modelica.Constants.inf, which is a very large number",
     "Modelica.Constants.inf"},
    {"True", false, "the Boolean values are 'true' and 'false'", "true"},
    {"False", false, "the Boolean values are 'true' and 'false'", "false"},
    {"ln", true, "the natural logarithm is called 'log'", "log"},
    {"pow", true, "a power is written 'x^y'", NULL},
    {"sqr", true, "a square is written 'x^2', and a square root 'sqrt(x)'", NULL},
    {"add", true, "it is a statement in an action of a statechart", NULL},
    {"remove", true, "it is a statement in an action of a statechart", NULL},
    {"disconnect", true, "it is a statement in an action of a statechart", NULL},
    {"arcsin", true, "it is called 'asin'", "asin"},
    {"arccos", true, "it is called 'acos'", "acos"},
    {"arctan", true, "it is called 'atan'", "atan"},
    {"round", true, "'integer(x + 0.5)' rounds to the nearest Integer", NULL},
    {"int", true, "'integer(x)' rounds a Real down to an Integer", "integer"},
    {"len", true, "the length of a vector is 'size(v, 1)'", NULL},
    {"length", true, "'size(v, 1)' counts the elements of a vector, and 'sqrt(v*v)' is its norm",
     NULL},
    {"d", true, "the derivative in time is 'der(x)'", "der"},
    {"diff", true, "the derivative in time is 'der(x)'", "der"},
    {"Real", true, "an Integer can be used as a Real as it is", NULL},
};

static const CommonMistake *find_mistake(Name name, bool is_called)
{
    for (size_t i = 0; i < COUNT_OF(common_mistakes); i++)
        if (common_mistakes[i].is_called == is_called && name_is(name, common_mistakes[i].name))
            return &common_mistakes[i];
    return NULL;
}

static void explain_mistake(Diags *diags, const CommonMistake *mistake, Span name)
{
    diag_hint(diags, "%s", mistake->hint);
    if (mistake->replacement)
        diag_correct(diags, name, mistake->replacement);
}

static Nearest nearest_name(const LowerContext *context, Name name, bool is_called)
{
    Nearest nearest = {.wanted = name->text};
    for (const IteratorBinding *bound = context->iterators; bound; bound = bound->outer)
        nearest_offer(&nearest, bound->name->text);
    if (context->extra_scope)
        context->extra_scope->offer_names(context->extra_scope, &nearest);
    if (is_called)
        intrinsic_offer_names(&nearest);
    scope_offer_names(context->fl->tree, context->scope, &nearest);
    if (!is_called)
        nearest_offer(&nearest, "time");
    return nearest;
}

/* Returns the variable x if the name is the "dx" of "dx/dt", and otherwise NULL. */
static const char *differentiated_name(const AstPart *part)
{
    const char *after = part->span.source->text + part->span.end;
    after += strspn(after, " ");
    if (part->name->text[0] != 'd' || part->name->length < 2 || *after != '/')
        return NULL;
    after += 1 + strspn(after + 1, " ");
    return strncmp(after, "dt", 2) != 0 || isalnum((unsigned char)after[2]) ? NULL
                                                                            : part->name->text + 1;
}

/* Some tools have these beside the specification's operators of the connection graph. */
static bool is_unique_root_operator(const AstPath *path)
{
    const AstPart *parts = path->parts.items;
    return path->parts.count == 2 && name_is(parts[0].name, "Connections") &&
           (name_is(parts[1].name, "uniqueRoot") || name_is(parts[1].name, "uniqueRootIndices"));
}

void report_unknown_name(const LowerContext *context, const AstPath *path, bool is_called)
{
    if (scope_explain_unknown(context->fl->tree, context->scope, path, false))
        return;
    Diags *diags = context->fl->diags;
    const AstPart *head = path->parts.items;
    bool is_simple = path->parts.count == 1;
    if (is_unique_root_operator(path)) {
        diag_unsupported(diags, head->span, "the nonstandard operator 'Connections.%s'",
                         head[1].name->text);
        return;
    }
    diag_error(diags, head->span,
               is_called && is_simple ? "there is no function '%s'" : "'%s' is not declared",
               head->name->text);
    diag_note_undeclared(diags, head->name);

    const CommonMistake *mistake = is_simple ? find_mistake(head->name, is_called) : NULL;
    Nearest nearest = nearest_name(context, head->name, is_called);
    const char *state = state_called(context, head->name);
    const char *differentiated = is_simple ? differentiated_name(head) : NULL;
    if (differentiated)
        diag_hint(diags, "write 'der(%s)' for d%s/dt", differentiated, differentiated);
    else if (state)
        diag_hint(diags, "a state is named from its chart down, as in '%s.active'", state);
    else if (mistake)
        explain_mistake(diags, mistake, head->span);
    else if (!is_called && intrinsic_find(context->fl, path))
        diag_hint(diags, "it is a built-in function, which needs parentheses after it");
    else
        diag_suggest(diags, &nearest);
}

void report_unknown_field(Flattener *fl, const Value *record, const AstPart *part)
{
    Nearest nearest = {.wanted = part->name->text};
    VEC_EACH (field, record->fields)
        nearest_offer(&nearest, field->name->text);
    diag_error(fl->diags, part->span, "%s has no member '%s'", type_name(fl, record->type),
               part->name->text);
    diag_suggest(fl->diags, &nearest);
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT && !record->fields.count; attribute++)
        if (name_is(part->name, attribute_spelling(attribute)))
            diag_hint(fl->diags, "an attribute can be set but not read: set it from a parameter, "
                                 "and use that here");
}
