/* resolve.h: name lookup in the user's classes as they were written, to find the conversion rules
 * that apply to a name.
 *
 * The lookup of instance/ cannot be used, because the old names no longer exist in the library.
 * This lookup goes only as far as conversion needs: through the user's classes, their imports and
 * their base classes, to the old names that have rules. It reports nothing. A name that it cannot
 * find resolves to an empty result. */
#ifndef MINIMO_LIBRARY_CONVERSION_RESOLVE_H
#define MINIMO_LIBRARY_CONVERSION_RESOLVE_H

#include "library/conversion/conversion.h"

/* One of the user's classes, as the scope of the names in it. NULL is the top level. */
typedef struct ConversionScope ConversionScope;

/* A class, or the class of a component, together with all its base classes. The user's classes are
 * listed as scopes, and the old library classes as their rules. */
typedef struct {
    VEC(ConversionScope *) classes;
    VEC(const ConversionRule *) rules;
} ResolvedClass;

typedef struct {
    Library *library;
    Arena *arena; /* freed when the conversion ends */
    const ConversionRule *root;
    VEC(ConversionScope *) scopes;
    Map scopes_by_class;
    uint32_t depth;
} NameResolver;

/* A rule that applies to the first `length` parts of a path. */
typedef struct {
    const ConversionRule *rule;
    uint32_t length;
} RuleMatch;

typedef struct {
    ResolvedClass resolved;
    ResolvedClass owner;               /* the class that contains the last part */
    RuleMatch class, element, message; /* the longest match of each kind of rule */
} ResolvedPath;

/* Returns the scope of a class. `folder` holds those of its members that have their own files, or
 * is NULL. */
ConversionScope *conversion_scope(NameResolver *resolver, ConversionScope *outer,
                                  const AstClass *class, PackageFolder *folder);
ConversionScope *conversion_scope_of_folder(NameResolver *resolver, PackageFolder *folder);

/* Returns the class of a scope, with its base classes. */
ResolvedClass resolve_class(NameResolver *resolver, ConversionScope *scope);

/* Resolves a name that is used in the given scope. */
ResolvedPath resolve_name(NameResolver *resolver, ConversionScope *scope, const AstPath *path);

/* Resolves the name of a modifier or of a named argument among the members of `owner`. */
ResolvedPath resolve_member(NameResolver *resolver, ResolvedClass owner, const AstPath *path);

#endif
