/* conversion/: a class that was written for an older version of a library, rewritten for today's by
 * that library's script (specification, 18.8.2). The old version itself is not needed.
 * Promises: what was written is untouched, and the new tree has its spans.
 *
 *   rules.c      a script, as a tree of the old names that it speaks of
 *   meaning.h    which of those a name in the user's classes stands for
 *   converter.h  the rewriting: classes.c, expressions.c, modifiers.c */
#ifndef MINIMO_LIBRARY_CONVERSION_CONVERSION_H
#define MINIMO_LIBRARY_CONVERSION_CONVERSION_H

#include "library/store.h"

/* In `replacements`, the reference '%k%' stands for the value of the old modifier k. */
typedef struct {
    AstArgumentList replaced; /* each may have a default; with none, the rule always applies */
    AstArgumentList replacements;
} ModifierRule;

/* One part of an old name: a class, or an element of one. */
struct Rule {
    Name name;
    VEC(Rule *) members;
    NameList new_class;      /* the full name that takes the place of all the parts up to here */
    NameList new_element;    /* what takes the place of the last few */
    uint32_t element_length; /* so many */
    VEC(ModifierRule) modifiers;
    const char *message; /* why it cannot be converted */
};

/* The nameless root. */
Rule *rules_new(Arena *arena);

/* What cannot be read or understood is left out, with a warning. */
void rules_read(const Parser *parser, Rule *root, const char *path);

/* Or NULL. */
Rule *rule_member(const Rule *rule, Name name);

typedef struct {
    const AstElement *element;
    uint32_t changes;
    Span first;      /* the first evident change, or else the first of any */
    bool is_evident; /* it has used a name that is no more */
} Converted;

Converted convert_entry(Library *library, const Rule *rules, Folder *folder, const Entry *entry);

#endif
