/* The lookup of state classes, through enclosing states, bases and charts. */
#include "instance/state_class.h"

#include "base/limit.h"

const StateClass *state_class_new(Tree *tree, const AstState *text, Scope *scope,
                                  const StateClass *enclosing)
{
    return ARENA_COPY(tree->arena, StateClass, (&(StateClass){{text, scope}, enclosing}), 1);
}

/* NULL, and no error, where there is none. `nearest` may be NULL. */
static const StateClass *member_class(StateLookup *lookup, const StateClass *class, Name name,
                                      Nearest *nearest)
{
    for (uint32_t depth = 0; class && class->text.chart && depth < LIMIT_INHERITANCE; depth++) {
        VEC_EACH (member, class->text.chart->classes) {
            if ((*member)->name == name)
                return state_class_new(lookup->tree, *member, class->text.scope, class);
            if (nearest)
                nearest_offer(nearest, (*member)->name->text);
        }
        class = state_class_base(lookup, class);
    }
    return NULL;
}

static const StateClass *visible_class(StateLookup *lookup, const StateClass *around, Scope *own,
                                       Name name, Nearest *nearest)
{
    for (; around; around = around->enclosing) {
        const StateClass *found = member_class(lookup, around, name, nearest);
        if (found)
            return found;
    }
    for (Scope *scope = own; scope; scope = scope_next(scope, own))
        VEC_EACH (chart, scope->definition->charts) {
            if ((*chart)->name == name)
                return state_class_new(lookup->tree, *chart, scope, NULL);
            if (nearest)
                nearest_offer(nearest, (*chart)->name->text);
        }
    return NULL;
}

const StateClass *state_class_find(StateLookup *lookup, const StateClass *around, Scope *scope,
                                   const AstPath *path)
{
    Tree *tree = lookup->tree;
    if (ast_path_is(path, "State"))
        return state_class_new(tree, NULL, scope, NULL);
    DiagMark mark = diag_mark(tree->diags);
    const AstPart *part = path->parts.items;
    const StateClass *holder = NULL;
    const StateClass *class = visible_class(lookup, around, scope, part->name, NULL);
    while (class && part != &VEC_LAST(path->parts)) {
        holder = class;
        class = member_class(lookup, holder, (++part)->name, NULL);
    }
    if (diag_failed_since(tree->diags, mark))
        return NULL;
    if (class)
        return class;

    Nearest nearest = {.wanted = part->name->text};
    nearest_offer(&nearest, "State");
    visible_class(lookup, holder ? holder : around, scope, part->name, &nearest);
    diag_error(tree->diags, part->span, "there is no state class '%s'", part->name->text);
    diag_hint(tree->diags, "a state holds only states, of the class 'State' or of one that the "
                           "chart defines; variables belong to the model");
    diag_suggest(tree->diags, &nearest);
    return NULL;
}

bool state_class_report_circle(Tree *tree, const AstState *class)
{
    diag_error(tree->diags, class->base.type.span, "the state class '%s' inherits from itself",
               class->name->text);
    return false;
}

const StateClass *state_class_base(StateLookup *lookup, const StateClass *class)
{
    const AstState *text = class->text.chart;
    VEC_EACH (waiting, lookup->extending)
        if (*waiting == text) {
            state_class_report_circle(lookup->tree, text);
            return NULL;
        }
    VEC_PUSH(lookup->tree->arena, lookup->extending, text);
    const StateClass *base =
        state_class_find(lookup, class->enclosing, class->text.scope, &text->base.type);
    lookup->extending.count--;
    return base;
}
