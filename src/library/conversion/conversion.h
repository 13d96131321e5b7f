/* conversion/: rewrites a class that was written for an older version of a library, by applying
 * that library's conversion script (specification, 18.8.2). The old version itself is not needed.
 *
 * Promises: the original tree is unchanged, and the new tree has the same spans.
 *
 *   rules.c    reads a script into a tree of rules, indexed by the old names
 *   resolve.h  finds the rules that apply to a name in the user's classes
 *   convert.c  makes the converted copy of a class */
#ifndef MINIMO_LIBRARY_CONVERSION_CONVERSION_H
#define MINIMO_LIBRARY_CONVERSION_CONVERSION_H

#include "library/store.h"

/* One call of convertModifiers. In `replacements`, the reference '%k%' is a placeholder for the
 * value of the old modifier k. */
typedef struct {
    /* The old modifiers, each of which may have a default. If there are none, the rule always
     * applies. */
    AstArgumentList replaced;
    AstArgumentList replacements;
} ModifierRule;

/* A node in the tree of rules. The path from the root to the node spells an old name, which is that
 * of a class or of an element. */
struct ConversionRule {
    Name name;
    VEC(ConversionRule *) members;
    NameList new_class;      /* the full name that replaces the whole path up to here */
    NameList new_element;    /* the name that replaces the last parts of the path */
    uint32_t element_length; /* how many parts new_element replaces */
    VEC(ModifierRule) modifiers;
    const char *message; /* why it cannot be converted */
};

/* Returns an empty tree of rules. Its root has no name. */
ConversionRule *rules_new(Arena *arena);

/* Adds the rules of the script at `path`. What cannot be read or understood is left out, with a
 * warning. */
void rules_read(const Parser *parser, ConversionRule *root, const char *path);

/* Adds the rules of a list of calls, such as a `change` in an annotation has. */
void rules_add(const Parser *parser, ConversionRule *root, AstExprList calls);

/* Returns the child of `rule` that has this name, or NULL. */
ConversionRule *rule_member(const ConversionRule *rule, Name name);

typedef struct {
    const AstElement *element;
    uint32_t changes;
    Span first;      /* the first certain change, or else the first of any kind */
    bool is_certain; /* The class uses a name that the new version does not have. */
} ConversionResult;

/* Converts the class of an entry in `folder`. If no rule applies, the result holds the original
 * class. */
ConversionResult convert_entry(Library *library, const ConversionRule *rules, PackageFolder *folder,
                               const FolderEntry *entry);

#endif
