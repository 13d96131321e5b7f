/* Completes a dotted name. The parts before the last dot select a class or a component, and those
 * of its members that begin with the last part are offered. */
#include "browse/browse.h"

#include <string.h>

typedef struct {
    const Browser *browser;
    const char *begun;
    const char *last; /* its last part */
    Map seen;
    TextList found;
} NameCompletion;

static void offer(NameCompletion *completion, Name name)
{
    Arena *arena = completion->browser->arena;
    if (strncmp(name->text, completion->last, strlen(completion->last)) != 0 ||
        map_get(&completion->seen, name->id) != NO_INDEX)
        return;
    map_put(arena, &completion->seen, name->id, completion->found.count);
    VEC_PUSH(arena, completion->found,
             text_format(arena, "%.*s%s", (int)(completion->last - completion->begun),
                         completion->begun, name->text));
}

static void offer_members(NameCompletion *completion, Instance *parent)
{
    InstanceTree *tree = completion->browser->tree;
    const InstanceContents *contents = instance_contents(tree, parent);
    if (!contents)
        return;
    NameList names = instance_member_names(tree, parent);
    VEC_EACH (name, names)
        offer(completion, *name);
    VEC_EACH (literal, contents->literals)
        offer(completion, literal->name);
}

/* Returns the instance that the parts before the last dot name, or NULL. Subscripts are ignored. */
static Instance *find_parent(const NameCompletion *completion, Instance *model)
{
    const Browser *browser = completion->browser;
    Names *names = library_parser(browser->library)->names;
    Instance *parent = model;
    for (const char *part = completion->begun; part != completion->last;
         part = strchr(part, '.') + 1) {
        Name name = name_intern(names, part, strcspn(part, ".["));
        parent = parent ? instance_member(browser->tree, parent, name) : NULL;
        if (!parent && part == completion->begun)
            parent = tree_find_class(browser->tree, (NameList){&name, 1, 1}, (Span){0});
    }
    return parent;
}

TextList browse_complete(const Browser *browser, const char *begun)
{
    const char *dot = strrchr(begun, '.');
    NameCompletion completion = {.browser = browser, .begun = begun, .last = dot ? dot + 1 : begun};
    Instance *model = browser->opened || browser->name
                          ? tree_choose_class(browser->tree, browser->opened, browser->name)
                          : NULL;
    Instance *parent = find_parent(&completion, model);
    if (parent)
        offer_members(&completion, parent);
    NameList top = dot ? (NameList){0} : library_list(browser->library, NULL);
    VEC_EACH (name, top)
        offer(&completion, *name);
    return completion.found;
}
