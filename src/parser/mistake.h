/* mistake.h: mistakes as data. A row says what one looks like, how to mend it, and what to say.
 * Most cures are tried on the parser before they are offered, after Burke and Fisher, "A practical
 * method for LR and LL syntactic error diagnosis and recovery" (1987), so patterns may be loose. */
#ifndef MINIMO_PARSER_MISTAKE_H
#define MINIMO_PARSER_MISTAKE_H

#include "lexer/context.h"

typedef enum {
    CERTAIN,    /* the pattern is proof enough; the first such row is taken */
    LIKELY,     /* if the cure gets the parser past the place; the one that gets furthest wins */
    GUESS,      /* the same, but the parser must get through the whole sentence */
    LAST_RESORT /* taken like a certain one, where no cure works */
} Trust;

typedef enum {
    AT_WRONG, /* the wrong tokens, or the gap where something is missing */
    AT_NEXT,
    AT_OPENING,
    AT_ELSE_IF
} Place;

/* A pattern is words with spaces between them. One in capitals is explained in pattern.c; any other
 * is a token's text. `<<` and `>>` enclose the wrong tokens, and the rest is their context.
 * The other texts may hold the placeholders of wording.c. */
typedef struct {
    Trust trust;
    const char *pattern;
    const char *cure; /* what replaces the wrong tokens; NULL skips their whole sentence */
    const char *message;
    const char *hint; /* or NULL */
    Place place;
    bool once; /* the same message would come again at each use of a name */
} Mistake;

/* Ends with a row that has no pattern. Whatever was refused, some last resort matches. */
const Mistake *mistake_table(void);

/* Where the parser stopped. */
typedef struct {
    Arena *arena;
    const Source *source;
    TokenList tokens;
    const Token *refused;
    const Token *sentence; /* the first token of the declaration, equation or statement */
    Context context;       /* just before `refused` */
    bool is_file;
} Scene;

/* A row as it was found. The wrong tokens are [first, end). */
typedef struct {
    const Mistake *mistake;
    const Token *first, *end;
} Finding;
typedef VEC(Finding) FindingList;

enum {
    /* How far before the refused token a pattern may begin, if not at the start of the sentence. */
    PATTERN_LOOK_BACK = 4
};

/* Adds each place near the refused token where the row's pattern fits, the nearest first. */
void pattern_find(const Scene *scene, const Mistake *mistake, FindingList *findings);

/* The text with its placeholders filled in. */
const char *wording_fill(const Scene *scene, Finding finding, const char *text);

/* The keyword that a name may be a slip for, or NULL. */
const char *wording_keyword_meant(const Scene *scene, const Token *name);

#endif
