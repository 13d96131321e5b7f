/* A cache of translated models, whose key is the list of modifiers. When it is full, it drops the
 * least recently used model that no trial has borrowed. Translation happens outside the lock, so
 * two threads may translate the same variant at once, and then both are kept. */
#include "analysis/study/variants.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEPT = 16 /* enough for the values of a structural factor in a usual grid */
};

typedef struct {
    char *key; /* its modifiers; NULL while the place is empty */
    mm_model *model;
    size_t borrowers;
    uint64_t last_use;
} CachedVariant;

struct VariantCache {
    Cleanup cleanup;
    ModelMaker *make_model;
    pthread_mutex_t lock;
    CachedVariant kept[MOST_KEPT];
    uint64_t uses;
};

typedef struct {
    Cleanup cleanup;
    VariantCache *variants;
    CachedVariant *kept; /* NULL if the cache had no room, so that the loan owns the model */
    mm_model *model;
} VariantLoan;

static void clear(CachedVariant *variant)
{
    free(variant->key);
    mm_model_free(variant->model);
}

static void release_all(Cleanup *cleanup)
{
    for (size_t i = 0; i < MOST_KEPT; i++)
        clear(&((VariantCache *)cleanup)->kept[i]);
}

VariantCache *variants_new(Arena *arena, ModelMaker *make_model)
{
    VariantCache *variants = ARENA_NEW(arena, VariantCache);
    *variants =
        (VariantCache){{.release = release_all}, make_model, .lock = PTHREAD_MUTEX_INITIALIZER};
    arena_on_free(arena, &variants->cleanup);
    return variants;
}

static void give_back(Cleanup *cleanup)
{
    VariantLoan *loan = (VariantLoan *)cleanup;
    if (!loan->kept) {
        mm_model_free(loan->model);
        return;
    }
    pthread_mutex_lock(&loan->variants->lock);
    loan->kept->borrowers--;
    pthread_mutex_unlock(&loan->variants->lock);
}

static void lend(VariantLoan *loan, CachedVariant *variant)
{
    variant->borrowers++;
    variant->last_use = ++loan->variants->uses;
    loan->kept = variant;
    loan->model = variant->model;
}

static bool lend_kept(VariantLoan *loan, const char *key)
{
    VariantCache *variants = loan->variants;
    pthread_mutex_lock(&variants->lock);
    for (size_t i = 0; i < MOST_KEPT && !loan->kept; i++)
        if (variants->kept[i].key && strcmp(variants->kept[i].key, key) == 0)
            lend(loan, &variants->kept[i]);
    pthread_mutex_unlock(&variants->lock);
    return loan->kept != NULL;
}

/* Puts the loan's model in the place of the least recently used one that nobody has borrowed. */
static void keep(VariantLoan *loan, const char *key)
{
    VariantCache *variants = loan->variants;
    pthread_mutex_lock(&variants->lock);
    CachedVariant *oldest = NULL;
    for (CachedVariant *each = variants->kept; each < variants->kept + MOST_KEPT; each++)
        if (each->borrowers == 0 && (!oldest || each->last_use < oldest->last_use))
            oldest = each;
    if (oldest) {
        clear(oldest);
        *oldest = (CachedVariant){strdup(key), .model = loan->model};
        lend(loan, oldest);
    }
    pthread_mutex_unlock(&variants->lock);
}

mm_status variants_borrow(VariantCache *variants, Arena *arena, const mm_model_options *translation,
                          const mm_model **model)
{
    Text key = {.arena = arena};
    for (const char *const *modifier = translation->modifiers; *modifier; modifier++)
        text_addf(&key, "%s\n", *modifier);
    VariantLoan *loan = ARENA_NEW(arena, VariantLoan);
    *loan = (VariantLoan){{.release = give_back}, .variants = variants};
    arena_on_free(arena, &loan->cleanup);

    mm_status status = MM_OK;
    if (!lend_kept(loan, text_string(&key))) {
        status = variants->make_model(translation, &loan->model);
        if (status == MM_OK)
            keep(loan, text_string(&key));
    }
    *model = loan->model;
    return status;
}
