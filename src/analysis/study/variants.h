/* variants.h: a variant is a translation of the study's model with further modifiers. It is needed
 * for a value that a run cannot be given. Threads share the variants, and the latest few are kept.
 */
#ifndef MINIMO_ANALYSIS_STUDY_VARIANTS_H
#define MINIMO_ANALYSIS_STUDY_VARIANTS_H

#include "analysis/analysis.h"

typedef struct VariantCache VariantCache;

typedef mm_status ModelMaker(const mm_model_options *options, mm_model **model);

/* The cache and its models are freed with the arena. */
VariantCache *variants_new(Arena *arena, ModelMaker *make_model);

/* Gives the model for these options, which must differ from earlier ones only in their modifiers
 * and their reporter. It lasts as long as `arena`. On failure, *model is NULL. */
mm_status variants_borrow(VariantCache *variants, Arena *arena, const mm_model_options *translation,
                          const mm_model **model);

#endif
