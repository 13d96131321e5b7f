/* Converting classes, their elements and their clauses. */
#include "library/conversion/converter.h"

void note_change(Converter *converter, Span span, bool is_evident)
{
    Converted *result = &converter->result;
    if (!result->changes++ || (is_evident && !result->is_evident))
        result->first = span;
    result->is_evident |= is_evident;
}

static AstClauseList convert_clauses(Converter *converter, AstClauseList clauses)
{
    EACH_COPIED (converter, clause, clauses)
        *clause = convert_clause(converter, *clause);
    return clauses;
}

const AstClause *convert_clause(Converter *converter, const AstClause *clause)
{
    AstClause *copy = COPY_OF(converter, clause);
    switch (copy->kind) {
    case AST_CLAUSE_EQUALS:
    case AST_CLAUSE_ASSIGN:
    case AST_CLAUSE_CONNECT:
        copy->pair.left = convert_expr(converter, copy->pair.left);
        copy->pair.right = convert_expr(converter, copy->pair.right);
        break;
    case AST_CLAUSE_CALL:
        copy->call = convert_expr(converter, copy->call);
        break;
    case AST_CLAUSE_IF:
    case AST_CLAUSE_WHEN:
    case AST_CLAUSE_WHILE:
        EACH_COPIED (converter, branch, copy->branches) {
            branch->condition = convert_expr(converter, branch->condition);
            branch->body = convert_clauses(converter, branch->body);
        }
        break;
    case AST_CLAUSE_FOR:
        copy->loop.iterators = convert_iterators(converter, copy->loop.iterators);
        copy->loop.body = convert_clauses(converter, copy->loop.body);
        break;
    default:
        break;
    }
    return copy;
}

static const AstTransition *convert_transition(Converter *converter, const AstTransition *written)
{
    AstTransition *copy = COPY_OF(converter, written);
    copy->guard = convert_expr(converter, copy->guard);
    copy->action = convert_clauses(converter, copy->action);
    return copy;
}

static AstStateList convert_states(Converter *converter, AstStateList states)
{
    EACH_COPIED (converter, state, states) {
        AstState *copy = COPY_OF(converter, *state);
        copy->classes = convert_states(converter, copy->classes);
        copy->entry = convert_clauses(converter, copy->entry);
        copy->exit = convert_clauses(converter, copy->exit);
        EACH_COPIED (converter, transition, copy->transitions)
            *transition = convert_transition(converter, *transition);
        *state = copy;
    }
    return states;
}

static void convert_base(Converter *converter, AstBase *base, bool is_array)
{
    base->modification = convert_use(converter, &base->type, base->modification, is_array);
}

static void convert_body(Converter *converter, AstClass *class)
{
    class->base.modification = convert_modification(
        converter, place_meaning(&converter->lookup, converter->place), class->base.modification);
    EACH_COPIED (converter, element, class->elements)
        *element = convert_element(converter, *element);
    EACH_COPIED (converter, section, class->sections)
        section->clauses = convert_clauses(converter, section->clauses);
    class->charts = convert_states(converter, class->charts);
    if (class->external) {
        AstExternal *external = COPY_OF(converter, class->external);
        external->arguments = convert_exprs(converter, external->arguments);
        class->external = external;
    }
}

static const AstClass *convert_class(Converter *converter, const AstClass *class)
{
    AstClass *copy = COPY_OF(converter, class);
    Place *outer = converter->place;
    if (class->form == AST_CLASS_SHORT || class->form == AST_CLASS_DERIVATIVE) {
        convert_base(converter, &copy->base, copy->dimensions.count > 0);
        copy->dimensions = convert_exprs(converter, copy->dimensions);
        return copy;
    }
    converter->place = place_of(&converter->lookup, outer, class, NULL);
    convert_body(converter, copy);
    converter->place = outer;
    return copy;
}

static void convert_component(Converter *converter, AstComponent *component)
{
    component->modification = convert_use(converter, &component->type, component->modification,
                                          component->dimensions.count > 0);
    component->dimensions = convert_exprs(converter, component->dimensions);
    component->condition = convert_expr(converter, component->condition);
}

static void convert_import(Converter *converter, AstPath *path)
{
    Trail trail = follow_name(&converter->lookup, NULL, path);
    *path = convert_path(converter, *path, &trail);
    path->global = false;
}

const AstElement *convert_element(Converter *converter, const AstElement *element)
{
    AstElement *copy = COPY_OF(converter, element);
    if (copy->kind == AST_ELEMENT_COMPONENT)
        convert_component(converter, &copy->component);
    else if (copy->kind == AST_ELEMENT_CLASS)
        copy->definition = convert_class(converter, copy->definition);
    else if (copy->kind == AST_ELEMENT_EXTENDS)
        convert_base(converter, &copy->base, false);
    else
        convert_import(converter, &copy->import.path);
    if (copy->constraint) {
        AstBase *constraint = COPY_OF(converter, copy->constraint);
        convert_base(converter, constraint, false);
        copy->constraint = constraint;
    }
    return copy;
}

Converted convert_entry(Library *library, const Rule *rules, Folder *folder, const Entry *entry)
{
    Arena *arena = library->parser.arena;
    const AstElement *written = entry->stored.element;
    Converter converter = {.lookup = {.library = library, .arena = arena_new(arena), .root = rules},
                           .arena = arena};
    converter.place = place_of_folder(&converter.lookup, folder);
    place_of(&converter.lookup, converter.place, written->definition, entry->stored.folder);
    const AstElement *element = convert_element(&converter, written);
    arena_free(converter.lookup.arena);
    converter.result.element = converter.result.changes ? element : written;
    return converter.result;
}
