/* What a function may hold (specification, 12.2). */
#include "flatten/function/function.h"

static const char *component_fault(const Instance *component, const Contents *contents)
{
    bool is_formal = contents->prefixes & (AST_PREFIX_INPUT | AST_PREFIX_OUTPUT);
    AstRestriction kind = contents->restriction;
    if (kind == AST_IS_MODEL || kind == AST_IS_BLOCK || kind == AST_IS_CONNECTOR)
        return "is a model, a block or a connector, which a function cannot hold";
    if (component->declaration->prefixes & (AST_PREFIX_INNER | AST_PREFIX_OUTER))
        return "is in a function, so it can be neither inner nor outer";
    if (is_formal && component->is_protected)
        return "is an input or an output, so it cannot be protected";
    if (!is_formal && !component->is_protected)
        return "is neither an input nor an output, so it belongs after 'protected'";
    return NULL;
}

static void check_bodies(Flattener *fl, const Instance *class, const Contents *contents)
{
    uint32_t bodies = 0;
    VEC_EACH (ancestor, contents->lineage)
        bodies |= ancestor->definition->external != NULL;
    VEC_EACH (item, contents->sections) {
        const AstSection *section = item->section;
        if (!section->is_algorithm) {
            diag_error(fl->diags, section->span, "a function cannot have equations");
            diag_hint(fl->diags, "write 'algorithm', and assign with ':='");
        } else if (section->is_initial) {
            diag_error(fl->diags, section->span, "a function cannot have an initial algorithm");
        } else if (++bodies > 1) {
            diag_error(fl->diags, section->span,
                       "'%s' can have only one algorithm section or external clause",
                       class->name->text);
        }
    }
}

bool check_function(Flattener *fl, const Instance *class, const Contents *contents)
{
    DiagMark mark = diag_mark(fl->diags);
    check_bodies(fl, class, contents);
    VEC_EACH (component, contents->components) {
        const Contents *own = instance_contents(fl->tree, *component);
        if (!own)
            return false;
        const char *fault = component_fault(*component, own);
        if (fault)
            diag_error(fl->diags, (*component)->span, "'%s' %s", (*component)->name->text, fault);
    }
    return !diag_failed_since(fl->diags, mark);
}
