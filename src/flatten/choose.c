#include "flatten/choose.h"

enum {
    MODELS_LISTED = 12
};

static bool can_run(AstRestriction restriction, AstPrefixes prefixes)
{
    bool has_equations =
        restriction == AST_IS_MODEL || restriction == AST_IS_BLOCK || restriction == AST_IS_CLASS;
    return has_equations && !(prefixes & AST_PREFIX_PARTIAL);
}

typedef VEC(const char *) ModelNames;

static void collect_models(Arena *arena, AstElementList elements, const char *prefix,
                           ModelNames *names)
{
    VEC_EACH (element, elements) {
        if ((*element)->kind != AST_ELEMENT_CLASS)
            continue;
        const AstClass *class = (*element)->definition;
        const char *name = text_format(arena, "%s%s", prefix, class->name->text);
        if (can_run(class->restriction, class->prefixes))
            VEC_PUSH(arena, *names, name);
        else if (class->restriction == AST_IS_PACKAGE)
            collect_models(arena, class->elements, text_format(arena, "%s.", name), names);
    }
}

static void hint_models(Flattener *fl, AstElementList elements, const char *prefix)
{
    ModelNames names = {0};
    collect_models(fl->scratch, elements, prefix, &names);
    Text list = {.arena = fl->scratch};
    for (uint32_t i = 0; i < names.count && i < MODELS_LISTED; i++)
        text_addf(&list, "%s%s", i ? ", " : "", names.items[i]);
    if (names.count > MODELS_LISTED)
        text_addf(&list, " and %u more", names.count - MODELS_LISTED);
    if (names.count)
        diag_hint(fl->diags, "name the model to run: %s", text_string(&list));
}

static void append_names(Flattener *fl, NameList *path, NameList more)
{
    VEC_EACH (name, more)
        VEC_PUSH(fl->scratch, *path, *name);
}

static Instance *last_model(Flattener *fl, const Opened *opened)
{
    for (uint32_t i = opened->classes.count; i-- > 0;) {
        const AstClass *class = opened->classes.items[i]->definition;
        if (can_run(class->restriction, class->prefixes)) {
            NameList path = {0};
            append_names(fl, &path, opened->package);
            VEC_PUSH(fl->scratch, path, class->name);
            return tree_find_class(fl->tree, path, class->name_span);
        }
    }
    if (opened->classes.count == 0) {
        diag_error(fl->diags, (Span){0}, "the source holds no model");
        return NULL;
    }
    const AstClass *last = VEC_LAST(opened->classes)->definition;
    diag_error(fl->diags, last->name_span, "there is no model to run: '%s' is a %s%s",
               last->name->text, last->prefixes & AST_PREFIX_PARTIAL ? "partial " : "",
               ast_restriction_spelling(last->restriction));
    hint_models(fl, opened->classes, "");
    return NULL;
}

/* Empty after an error. The parser splits it, since a quoted identifier may hold a dot. */
static NameList split_name(Flattener *fl, const char *name)
{
    NameList parts = {0};
    DiagMark mark = diag_mark(fl->diags);
    const AstExpr *expr = parse_expression(fl->parser, source_from_text(fl->scratch, "name", name));
    diag_rewind(fl->diags, mark);
    if (!expr || expr->kind != AST_REFERENCE) {
        diag_report(fl->diags, DIAG_WRONG_REQUEST, (Span){0}, "'%s' is not the name of a class",
                    name);
        return parts;
    }
    VEC_EACH (part, expr->path.parts)
        VEC_PUSH(fl->scratch, parts, part->name);
    return parts;
}

/* A name may begin at what was opened, inside the last package that was, or at the very top. */
static NameList full_name(Flattener *fl, const Opened *opened, NameList name)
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
    append_names(fl, &path, opened->package);
    if (package)
        VEC_PUSH(fl->scratch, path, package);
    append_names(fl, &path, name);
    return path;
}

static Instance *named_class(Flattener *fl, const FlattenRequest *request)
{
    NameList name = split_name(fl, request->name);
    if (name.count == 0)
        return NULL;
    return tree_find_class(fl->tree, request->opened ? full_name(fl, request->opened, name) : name,
                           (Span){0});
}

Instance *choose_model(Flattener *fl, const FlattenRequest *request)
{
    Instance *class = request->name ? named_class(fl, request) : last_model(fl, request->opened);
    const Contents *contents = class ? instance_contents(fl->tree, class) : NULL;
    if (!contents)
        return NULL;
    if (can_run(contents->restriction, contents->class_prefixes) &&
        contents->basis == BASIS_COMPOSITE)
        return class;

    const char *name = instance_path(fl->tree, class);
    diag_error(fl->diags, class->span, "'%s' is a %s%s, so it cannot be simulated", name,
               contents->class_prefixes & AST_PREFIX_PARTIAL ? "partial " : "",
               ast_restriction_spelling(contents->restriction));
    if (contents->lineage.count)
        hint_models(fl, contents->lineage.items[0].definition->elements,
                    text_format(fl->scratch, "%s.", name));
    return NULL;
}
