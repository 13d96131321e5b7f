/* variants.h: the translations of one model under different modifiers, for values that a run cannot
 * be given. Threads share them, and the latest few are kept. */
#ifndef MINIMO_CLI_STUDY_VARIANTS_H
#define MINIMO_CLI_STUDY_VARIANTS_H

#include "cli/cli.h"

typedef struct Variants Variants;

/* They are freed with the arena. */
Variants *variants_new(Arena *arena);

/* The model for these options, which must differ from earlier ones only in their modifiers and
 * their reporter. It lasts as long as `arena`. On failure, *model is NULL. */
mm_status variants_borrow(Variants *variants, Arena *arena, const ToolSource *translation,
                          const mm_model **model);

#endif
