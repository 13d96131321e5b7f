#include "cli/study/variants.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEPT = 16
};

typedef struct {
    char *key; /* its modifiers; NULL while the place is empty */
    mm_model *model;
    size_t borrowers;
    uint64_t last_use;
} Variant;

struct Variants {
    Cleanup cleanup;
    pthread_mutex_t lock;
    Variant kept[MOST_KEPT];
    uint64_t uses;
};

typedef struct {
    Cleanup cleanup;
    Variants *variants;
    Variant *kept; /* or NULL, where the model is the loan's own */
    mm_model *model;
} Loan;

static void clear(Variant *variant)
{
    free(variant->key);
    mm_model_free(variant->model);
}

static void release_all(Cleanup *cleanup)
{
    for (size_t i = 0; i < MOST_KEPT; i++)
        clear(&((Variants *)cleanup)->kept[i]);
}

Variants *variants_new(Arena *arena)
{
    Variants *variants = ARENA_NEW(arena, Variants);
    *variants = (Variants){{.release = release_all}, .lock = PTHREAD_MUTEX_INITIALIZER};
    arena_on_free(arena, &variants->cleanup);
    return variants;
}

static void give_back(Cleanup *cleanup)
{
    Loan *loan = (Loan *)cleanup;
    if (!loan->kept) {
        mm_model_free(loan->model);
        return;
    }
    pthread_mutex_lock(&loan->variants->lock);
    loan->kept->borrowers--;
    pthread_mutex_unlock(&loan->variants->lock);
}

static void lend(Loan *loan, Variant *variant)
{
    variant->borrowers++;
    variant->last_use = ++loan->variants->uses;
    loan->kept = variant;
    loan->model = variant->model;
}

static bool lend_kept(Loan *loan, const char *key)
{
    Variants *variants = loan->variants;
    pthread_mutex_lock(&variants->lock);
    for (size_t i = 0; i < MOST_KEPT && !loan->kept; i++)
        if (variants->kept[i].key && strcmp(variants->kept[i].key, key) == 0)
            lend(loan, &variants->kept[i]);
    pthread_mutex_unlock(&variants->lock);
    return loan->kept != NULL;
}

/* In the place of the one that has been idle for longest, if any is idle. */
static void keep(Loan *loan, const char *key)
{
    Variants *variants = loan->variants;
    pthread_mutex_lock(&variants->lock);
    Variant *oldest = NULL;
    for (Variant *each = variants->kept; each < variants->kept + MOST_KEPT; each++)
        if (each->borrowers == 0 && (!oldest || each->last_use < oldest->last_use))
            oldest = each;
    if (oldest) {
        clear(oldest);
        *oldest = (Variant){strdup(key), .model = loan->model};
        lend(loan, oldest);
    }
    pthread_mutex_unlock(&variants->lock);
}

mm_status variants_borrow(Variants *variants, Arena *arena, const ToolSource *translation,
                          const mm_model **model)
{
    Text key = {.arena = arena};
    for (const char *const *modifier = translation->options.modifiers; *modifier; modifier++)
        text_addf(&key, "%s\n", *modifier);
    Loan *loan = ARENA_NEW(arena, Loan);
    *loan = (Loan){{.release = give_back}, .variants = variants};
    arena_on_free(arena, &loan->cleanup);

    mm_status status = MM_OK;
    if (!lend_kept(loan, text_string(&key))) {
        status = tool_model_new(translation, &loan->model);
        if (status == MM_OK)
            keep(loan, text_string(&key));
    }
    *model = loan->model;
    return status;
}
