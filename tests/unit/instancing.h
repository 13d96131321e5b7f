/* instancing.h: what the suites of the instance tree share. */
#ifndef MINIMO_TESTS_INSTANCING_H
#define MINIMO_TESTS_INSTANCING_H

#include "parsing.h"

#include "instance/instance.h"

typedef struct {
    Parser parser;
    InstanceTree *tree;
    Instance *root; /* NULL after an error */
} Subject;

/* The last class of the text as a model, under an override or none. */
static inline Subject instantiate(const char *text, const char *override)
{
    Subject subject = {.parser = new_parser()};
    subject.parser.diags->is_strict = true;
    Library *library = library_new(&subject.parser);
    OpenedSource opened;
    ck_assert_msg(library_open_source(library, source_of(text), &opened), "not parsed: %s", text);
    subject.tree = tree_new(unit_arena(), library);

    AstArgumentList overrides = {0};
    if (override)
        VEC_PUSH(unit_arena(), overrides, parse_argument(&subject.parser, source_of(override)));
    VEC_PUSH(unit_arena(), opened.package, VEC_LAST(opened.classes)->name);
    Instance *class = tree_find_class(subject.tree, opened.package, (Span){0});
    subject.root = class ? tree_instantiate(subject.tree, class, overrides) : NULL;
    return subject;
}

#endif
