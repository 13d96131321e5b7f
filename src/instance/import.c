/* Imports (13.2). */
#include "instance/node.h"

static bool may_import_from(Tree *tree, Instance *package, Span span)
{
    if (!instance_open(tree, package))
        return false;
    if (!is_package(package))
        diag_error(tree->diags, span, "cannot import from '%s', which is not a package",
                   instance_path(tree, package));
    return is_package(package);
}

/* What the clause names, which for a wildcard is the package. */
Instance *follow_import(Tree *tree, const AstImport *import)
{
    const AstPart *parts = import->path.parts.items;
    uint32_t count = import->path.parts.count;
    DiagMark mark = diag_mark(tree->diags);
    Instance *found = global_class(tree, parts[0].name);
    if (!found && !diag_failed_since(tree->diags, mark))
        report_unknown_class(tree, NULL, &import->path);
    for (uint32_t i = 1; found && i < count; i++) {
        if (i == count - 1 && !import->is_wildcard &&
            !may_import_from(tree, found, import->path.span))
            return NULL;
        found = public_member(tree, found, &parts[i]);
    }
    if (found && import->is_wildcard && !may_import_from(tree, found, import->path.span))
        return NULL;
    return found;
}

static Instance *find_by_wildcard(Tree *tree, const Scope *scope, const AstPart *part)
{
    Instance *found = NULL;
    VEC_EACH (clause, scope->outline->wildcards) {
        Instance *package = follow_import(tree, &(*clause)->import);
        Instance *member = package ? instance_member(tree, package, part->name) : NULL;
        if (!member || member->is_protected)
            continue;
        if (found && found != member) {
            diag_error(tree->diags, part->span, "'%s' is ambiguous: it may be '%s' or '%s'",
                       part->name->text, instance_path(tree, found), instance_path(tree, member));
            diag_hint(tree->diags, "write the full name, or import the one you mean by name");
        }
        found = member;
    }
    return found;
}

Instance *find_imported(Tree *tree, const Scope *scope, const AstPart *part)
{
    uint32_t index = map_get(&scope->outline->imports, part->name->id);
    if (index == NO_INDEX)
        return find_by_wildcard(tree, scope, part);
    return follow_import(tree, &scope->definition->elements.items[index]->import);
}
