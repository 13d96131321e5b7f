/* factor.h: one --vary: a name, and the values that it takes. */
#ifndef MINIMO_CLI_STUDY_FACTOR_H
#define MINIMO_CLI_STUDY_FACTOR_H

#include "cli/study/study.h"

typedef enum {
    FACTOR_LIST,    /* {0.7, 0.8} */
    FACTOR_RANGE,   /* 9:0.1:10 */
    FACTOR_UNIFORM, /* uniform(9, 10) */
    FACTOR_NORMAL   /* normal(9.8, 0.1) */
} FactorKind;

typedef struct {
    Varied varied;
    FactorKind kind;
    size_t count;          /* of its values; 0 for one that is drawn */
    VEC(Setting) settings; /* of a list */
    double origin, scale;  /* the first value and the step; or those of the distribution */
} Factor;

/* False after a message. */
bool factor_read(Factor *factor, Arena *arena, const char *text, mm_reporter *reporter);

Setting factor_value(const Factor *factor, size_t index);

/* A function of the seed, the factor's name and the sample's number alone, so that no thread, shard
 * or further factor changes it. */
Setting factor_draw(const Factor *factor, uint64_t seed, size_t sample);

/* Splits `NAME=REST`, and gives the name; or NULL, if the text is not like that. */
const char *split_assignment(Arena *arena, const char *text, const char **rest);

/* Reads a text that is at most `most` finite numbers between separators, and gives how
 * many, or else 0. */
size_t read_numbers(Arena *arena, const char *text, const char *separator, double *numbers,
                    size_t most);

#endif
