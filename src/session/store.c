#include "session/session.h"

#include <string.h>

Session *session_new(Arena *arena)
{
    Session *session = ARENA_NEW(arena, Session);
    *session = (Session){.arena = arena,
                         .call_arena = arena_new(arena),
                         .names = names_new(arena),
                         .result_arena = arena_new(arena)};
    return session;
}

void session_keep_text(Session *session, Text *kept, const char *text)
{
    kept->arena = session->arena;
    kept->length = 0;
    text_add(kept, text);
}

/* A name that is only asked for must not be interned, or slips would pile up. So the map goes by
 * hashes, and of two names with one hash the later takes the next key. */
static uint64_t key_of(const Shelf *shelf, const char *name)
{
    uint64_t key = hash_bytes(name, strlen(name));
    for (uint32_t index; (index = map_get(&shelf->by_name, key)) != NO_INDEX; key++)
        if (name_is(shelf->items.items[index].name, name))
            break;
    return key;
}

const Item *shelf_find(const Shelf *shelf, const char *name)
{
    uint32_t index = map_get(&shelf->by_name, key_of(shelf, name));
    const Item *item = index == NO_INDEX ? NULL : &shelf->items.items[index];
    return item && item->text.length > 0 ? item : NULL;
}

void shelf_put(Session *session, Shelf *shelf, const char *name, const char *kind, const char *text)
{
    uint64_t key = key_of(shelf, name);
    if (map_get(&shelf->by_name, key) == NO_INDEX) {
        VEC_PUSH(session->arena, shelf->items, (Item){.name = name_of(session->names, name)});
        map_put(session->arena, &shelf->by_name, key, shelf->items.count - 1);
    }
    Item *item = &shelf->items.items[map_get(&shelf->by_name, key)];
    session_keep_text(session, &item->kind, kind);
    session_keep_text(session, &item->text, text);
}

void session_notice_class(Session *session, Arena *scratch, NameList package, const AstClass *class)
{
    AstRestriction kind = class->restriction;
    if ((kind != AST_IS_MODEL && kind != AST_IS_BLOCK && kind != AST_IS_CLASS) ||
        class->prefixes & AST_PREFIX_PARTIAL)
        return;
    Text name = {.arena = scratch};
    VEC_EACH (part, package)
        text_addf(&name, "%s.", (*part)->text);
    text_add(&name, class->name->text);
    session_keep_text(session, &session->latest_model, text_string(&name));
}
