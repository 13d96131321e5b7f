/* The ways in which a dotted name may go on. */
#include "browse/browse.h"

#include <string.h>

typedef struct {
    const Browser *browser;
    const char *begun;
    const char *last; /* its last part */
    Map seen;
    TextList found;
} Completion;

static void offer(Completion *completion, Name name)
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

static void offer_members(Completion *completion, Instance *holder)
{
    Tree *tree = completion->browser->tree;
    const Contents *contents = instance_contents(tree, holder);
    if (!contents)
        return;
    NameList names = instance_member_names(tree, holder);
    VEC_EACH (name, names)
        offer(completion, *name);
    VEC_EACH (literal, contents->literals)
        offer(completion, literal->name);
}

/* What the parts before the last one name, or NULL. Subscripts make no difference. */
static Instance *find_holder(const Completion *completion, Instance *model)
{
    const Browser *browser = completion->browser;
    Names *names = library_parser(browser->library)->names;
    Instance *holder = model;
    for (const char *part = completion->begun; part != completion->last;
         part = strchr(part, '.') + 1) {
        Name name = name_intern(names, part, strcspn(part, ".["));
        holder = holder ? instance_member(browser->tree, holder, name) : NULL;
        if (!holder && part == completion->begun)
            holder = tree_find_class(browser->tree, (NameList){&name, 1, 1}, (Span){0});
    }
    return holder;
}

TextList browse_complete(const Browser *browser, const char *begun)
{
    const char *dot = strrchr(begun, '.');
    Completion completion = {.browser = browser, .begun = begun, .last = dot ? dot + 1 : begun};
    Instance *model = browser->opened || browser->name
                          ? tree_choose_class(browser->tree, browser->opened, browser->name)
                          : NULL;
    Instance *holder = find_holder(&completion, model);
    if (holder)
        offer_members(&completion, holder);
    NameList top = dot ? (NameList){0} : library_list(browser->library, NULL);
    VEC_EACH (name, top)
        offer(&completion, *name);
    return completion.found;
}
