/* Finds the class that the user has named on the command line, or chooses one if none was named. */
#include "instance/node.h"

enum {
    MODELS_LISTED = 12 /* A hint names this many models, so that it stays a few lines long. */
};

static bool can_run(AstRestriction restriction, AstPrefixes prefixes)
{
    return ast_is_model_like(restriction) && !(prefixes & AST_PREFIX_PARTIAL);
}

typedef VEC(const char *) ModelNames;

static void collect_models(const Parser *parser, AstElementList elements, const char *prefix,
                           ModelNames *names)
{
    Arena *arena = parser->arena;
    VEC_EACH (element, elements) {
        if ((*element)->kind != AST_ELEMENT_CLASS)
            continue;
        const AstClass *class = (*element)->definition;
        const char *name = text_format(arena, "%s%s", prefix, class->name->text);
        if (can_run(class->restriction, class->prefixes))
            VEC_PUSH(arena, *names, name);
        else if (class->restriction == AST_IS_PACKAGE)
            collect_models(parser, parse_deferred_wholly(parser, class)->elements,
                           text_format(arena, "%s.", name), names);
    }
}

static void hint_models(InstanceTree *tree, AstElementList elements, const char *prefix)
{
    ModelNames names = {0};
    collect_models(library_parser(tree->library), elements, prefix, &names);
    Text list = {.arena = tree->arena};
    for (uint32_t i = 0; i < names.count && i < MODELS_LISTED; i++)
        text_addf(&list, "%s%s", i ? ", " : "", names.items[i]);
    if (names.count > MODELS_LISTED)
        text_addf(&list, " and %u more", names.count - MODELS_LISTED);
    if (names.count)
        diag_hint(tree->diags, "name the model to run: %s", text_string(&list));
}

static void append_names(InstanceTree *tree, NameList *path, NameList more)
{
    VEC_EACH (name, more)
        VEC_PUSH(tree->arena, *path, *name);
}

Instance *tree_opened_class(InstanceTree *tree, const OpenedSource *opened, const AstClass *class)
{
    NameList path = {0};
    append_names(tree, &path, opened->package);
    VEC_PUSH(tree->arena, path, class->name);
    return tree_find_class(tree, path, class->name_span);
}

static Instance *last_model(InstanceTree *tree, const OpenedSource *opened)
{
    if (opened->classes.count == 0) {
        diag_error(tree->diags, (Span){0}, "the source holds no model");
        return NULL;
    }
    const AstClass *last = VEC_LAST(opened->classes)->definition;
    VEC_EACH (element, opened->classes)
        if (can_run((*element)->definition->restriction, (*element)->definition->prefixes))
            last = (*element)->definition;
    return tree_opened_class(tree, opened, last);
}

/* Splits a dotted name into its parts, and returns an empty list after an error. The parser does
 * this, because a quoted identifier may contain a dot. */
static NameList split_name(InstanceTree *tree, const char *name)
{
    NameList parts = {0};
    DiagMark mark = diag_mark(tree->diags);
    const AstExpr *expr = parse_expression(library_parser(tree->library),
                                           source_from_text(tree->arena, "name", name));
    diag_rewind(tree->diags, mark);
    if (!expr || expr->kind != AST_REFERENCE) {
        diag_report(tree->diags, DIAG_WRONG_REQUEST, (Span){0}, "'%s' is not the name of a class",
                    name);
        return parts;
    }
    VEC_EACH (part, expr->path.parts)
        VEC_PUSH(tree->arena, parts, part->name);
    return parts;
}

/* Returns the full name for what the user wrote. That may start at one of the opened classes,
 * inside the last opened package, or at the top level. */
static NameList full_name(InstanceTree *tree, const OpenedSource *opened, NameList name)
{
    Name package = NULL;
    VEC_EACH (element, opened->classes) {
        const AstClass *class = (*element)->definition;
        if (class->name == name.items[0]) {
            package = NULL;
            break;
        }
        if (class->restriction == AST_IS_PACKAGE || opened->classes.count == 1)
            package = class->name;
    }
    if (opened->package.count && opened->package.items[0] == name.items[0])
        return name;
    NameList path = {0};
    append_names(tree, &path, opened->package);
    if (package)
        VEC_PUSH(tree->arena, path, package);
    append_names(tree, &path, name);
    return path;
}

Instance *tree_choose_class(InstanceTree *tree, const OpenedSource *opened, const char *name)
{
    if (!name)
        return last_model(tree, opened);
    NameList path = split_name(tree, name);
    if (path.count == 0)
        return NULL;
    return tree_find_class(tree, opened ? full_name(tree, opened, path) : path, (Span){0});
}

static void refuse_source(InstanceTree *tree, const OpenedSource *opened, const AstClass *last)
{
    diag_error(tree->diags, last->name_span, "there is no model to run: '%s' is a %s%s",
               last->name->text, last->prefixes & AST_PREFIX_PARTIAL ? "partial " : "",
               ast_restriction_spelling(last->restriction));
    hint_models(tree, opened->classes, "");
}

Instance *tree_choose_model(InstanceTree *tree, const OpenedSource *opened, const char *wanted)
{
    Instance *class = tree_choose_class(tree, opened, wanted);
    const AstClass *text = class ? class->state->definition : NULL;
    if (text && !wanted && !can_run(text->restriction, text->prefixes)) {
        refuse_source(tree, opened, text);
        return NULL;
    }
    const InstanceContents *contents = class ? instance_contents(tree, class) : NULL;
    if (!contents)
        return NULL;
    if (can_run(contents->restriction, contents->class_prefixes) &&
        contents->underlying == UNDERLYING_COMPOSITE)
        return class;

    const char *name = instance_path(tree, class);
    diag_error(tree->diags, class->span, "'%s' is a %s%s, so it cannot be simulated", name,
               contents->class_prefixes & AST_PREFIX_PARTIAL ? "partial " : "",
               ast_restriction_spelling(contents->restriction));
    if (contents->hierarchy.count)
        hint_models(tree, contents->hierarchy.items[0].definition->elements,
                    text_format(tree->arena, "%s.", name));
    return NULL;
}
