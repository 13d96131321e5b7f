/* Converting modifications: `convertModifiers`, and the names in the others. */
#include "library/conversion/converter.h"

static Name head_of(const AstArgument *argument)
{
    return argument->name.parts.items[0].name;
}

static const AstArgument *find_modifier(AstArgumentList list, Name name)
{
    VEC_EACH (argument, list)
        if ((*argument)->kind == AST_ARGUMENT_MODIFY && head_of(*argument) == name)
            return *argument;
    return NULL;
}

static bool is_replaced(Meaning modified, Name name)
{
    VEC_EACH (rule, modified.rules)
        VEC_EACH (modifiers, (*rule)->modifiers)
            if (find_modifier(modifiers->replaced, name))
                return true;
    return false;
}

/* `a.b.c = 1` as `a.b(c = 1)`. */
static void nest_last_part(Converter *converter, AstArgument *argument)
{
    AstArgument *inner = COPY_OF(converter, argument);
    inner->is_each = argument->is_final = false;
    inner->name.parts.items += --argument->name.parts.count;
    inner->name.parts.count = 1;
    AstModification *nested = ARENA_NEW(converter->arena, AstModification);
    nested->span = argument->span;
    VEC_PUSH(converter->arena, nested->arguments, inner);
    argument->modification = nested;
}

static const AstArgument *convert_argument(Converter *converter, Meaning modified,
                                           const AstArgument *argument)
{
    AstArgument *copy = COPY_OF(converter, argument);
    if (copy->kind == AST_ARGUMENT_REDECLARE) {
        copy->element = convert_element(converter, copy->element);
    } else if (copy->kind == AST_ARGUMENT_BREAK_CONNECT) {
        copy->connection = convert_clause(converter, copy->connection);
    } else {
        Trail trail = follow_within(&converter->lookup, modified, &copy->name);
        if (copy->name.parts.count > 1 &&
            is_replaced(trail.owner, VEC_LAST(copy->name.parts).name)) {
            nest_last_part(converter, copy);
            trail = follow_within(&converter->lookup, modified, &copy->name);
        }
        copy->name = convert_path(converter, copy->name, &trail);
        copy->modification = convert_modification(converter, trail.meaning, copy->modification);
    }
    return copy;
}

/* The values that a rule's new modifiers may use: as they were written, or else the defaults. */
static HoleList holes_for(Converter *converter, const ModifierRule *rule, AstArgumentList written)
{
    Names *names = converter->lookup.library->parser.names;
    HoleList holes = {0};
    VEC_EACH (old, rule->replaced) {
        const AstExpr *value =
            convert_expr(converter, ast_argument_value(find_modifier(written, head_of(*old))));
        Name name = name_of(names, text_format(converter->arena, "'%%%s%%'", head_of(*old)->text));
        if (value || ast_argument_value(*old))
            VEC_PUSH(
                converter->arena, holes,
                (AstNamedValue){.name = name, .value = value ? value : ast_argument_value(*old)});
    }
    return holes;
}

/* `cause` is the first of the rule's old modifiers that was written, or a stand-in for the class's
 * name. What the user has written wins over what the rule would add. */
static void add_replacements(Converter *converter, const ModifierRule *rule,
                             AstArgumentList written, const AstArgument *cause,
                             AstArgumentList *converted)
{
    HoleList holes = holes_for(converter, rule, written);
    VEC_EACH (replacement, rule->replacements) {
        if (find_modifier(*converted, head_of(*replacement)))
            continue;
        AstArgument *added = COPY_OF(converter, *replacement);
        converter->holes = holes;
        added->modification = convert_modification(converter, (Meaning){0}, added->modification);
        converter->holes = (HoleList){0};
        added->span = cause->span;
        added->is_each |= cause->is_each;
        added->is_final |= cause->is_final;
        VEC_PUSH(converter->arena, *converted, added);
        note_change(converter, cause->span, false);
    }
}

static void apply_rule(Converter *converter, const ModifierRule *rule, AstArgumentList written,
                       AstArgumentList *converted)
{
    const AstArgument *cause = NULL;
    VEC_EACH (old, rule->replaced)
        cause = cause ? cause : find_modifier(written, head_of(*old));
    if (!cause)
        return;
    note_change(converter, cause->span, !find_modifier(rule->replacements, head_of(cause)));
    add_replacements(converter, rule, written, cause, converted);
}

const AstModification *convert_modification(Converter *converter, Meaning modified,
                                            const AstModification *modification)
{
    if (!modification)
        return NULL;
    AstModification *copy = COPY_OF(converter, modification);
    copy->value = convert_expr(converter, copy->value);
    copy->arguments = (AstArgumentList){0};
    VEC_EACH (argument, modification->arguments)
        if ((*argument)->kind != AST_ARGUMENT_MODIFY || !is_replaced(modified, head_of(*argument)))
            VEC_PUSH(converter->arena, copy->arguments,
                     convert_argument(converter, modified, *argument));
    VEC_EACH (rule, modified.rules)
        VEC_EACH (modifiers, (*rule)->modifiers)
            apply_rule(converter, modifiers, modification->arguments, &copy->arguments);
    return copy;
}

/* A rule without old modifiers brings back an old default. That belongs only where the old class
 * itself is named: on a class derived from it, it would undo what that one has set. */
const AstModification *convert_use(Converter *converter, AstPath *type,
                                   const AstModification *modification, bool is_array)
{
    Meaning used = convert_name(converter, type).meaning;
    modification = convert_modification(converter, used, modification);
    if (used.classes.count)
        return modification;
    AstModification result = modification ? *modification : (AstModification){.span = type->span};
    const AstArgument cause = {.is_each = is_array, .span = type->span};
    VEC_EACH (rule, used.rules)
        VEC_EACH (modifiers, (*rule)->modifiers)
            if (!modifiers->replaced.count)
                add_replacements(converter, modifiers, result.arguments, &cause, &result.arguments);
    return result.arguments.count ? COPY_OF(converter, &result) : modification;
}
