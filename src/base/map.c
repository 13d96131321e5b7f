/* The hash map uses open addressing with linear probing (Knuth, The Art of Computer Programming,
 * volume 3, section 6.4). The capacity is a power of two, and the table is at most half full,
 * so a probe soon ends at a free entry. Keys cannot be removed. */
#include "base/map.h"

#include <string.h>

/* The key is stored in two halves, so that an entry takes 12 bytes and not 16. */
typedef struct MapEntry {
    uint32_t key_low;
    uint32_t key_high;
    uint32_t value_plus_one; /* 0 in a free entry */
} MapEntry;

enum {
    FIRST_CAPACITY = 8,
    SMALL_CAPACITY = 4096, /* up to here a table grows fourfold, which saves most of the copying */
    GROUP = 4,
    STRIDE = GROUP + 1 /* passes a whole group, and reaches every entry since it is odd */
};

static uint64_t key_of(const MapEntry *entry)
{
    return map_pair(entry->key_high, entry->key_low);
}

/* Returns the entry that holds `key`, or else the free entry where it belongs. Ids that are made
 * together are looked up together, so a group of consecutive keys gets adjacent entries, which are
 * then in the cache together. */
static inline MapEntry *probe(const Map *map, uint64_t key)
{
    uint32_t mask = map->capacity - 1;
    uint32_t at = (uint32_t)(hash_mix(key >> 32, key / GROUP) >> 32) + (uint32_t)key % GROUP;
    for (;; at += STRIDE) {
        MapEntry *entry = &map->entries[at & mask];
        if (!entry->value_plus_one || key_of(entry) == key)
            return entry;
    }
}

static void grow(Arena *arena, Map *map)
{
    if (map->capacity > UINT32_MAX / 2)
        arena_exhausted(arena);
    uint32_t factor = map->capacity < SMALL_CAPACITY ? 4 : 2;
    uint32_t capacity = map->capacity ? factor * map->capacity : FIRST_CAPACITY;
    Map grown = {ARENA_ARRAY(arena, MapEntry, capacity), map->count, capacity};
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value_plus_one)
            *probe(&grown, key_of(&map->entries[i])) = map->entries[i];
    *map = grown;
}

uint32_t map_get(const Map *map, uint64_t key)
{
    return map->count ? probe(map, key)->value_plus_one - 1 : NO_INDEX;
}

void map_put(Arena *arena, Map *map, uint64_t key, uint32_t value)
{
    if (map->count >= map->capacity / 2)
        grow(arena, map);
    MapEntry *entry = probe(map, key);
    map->count += !entry->value_plus_one;
    *entry = (MapEntry){(uint32_t)key, (uint32_t)(key >> 32), value + 1};
}

Map map_copy(Arena *arena, const Map *map)
{
    Map copy = *map;
    copy.entries = ARENA_COPY(arena, MapEntry, map->entries, map->capacity);
    return copy;
}

uint64_t hash_bytes(const char *bytes, size_t length)
{
    uint64_t hash = hash_mix(0, length);
    uint64_t word;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_mix(hash, word);
    }
    word = 0;
    while (length)
        word = word << 8 | (unsigned char)bytes[--length];
    return hash_mix(hash, word);
}

uint64_t hash_string(const char *string)
{
    return hash_bytes(string, strlen(string));
}
