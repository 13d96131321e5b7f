/* node.h: the data structures and functions that the files of instance/ share.
 *
 * An instance goes through three stages, each of them on demand:
 *
 *   created   (member.c)    It knows its declaration and its modifiers.
 *   expanded  (expand.c)    It has a scope for its class and for each base class, so names can be
 *                           looked up in it.
 *   listed    (contents.c)  Its components and sections have been collected.
 *
 * The result of a stage that reports an error is not kept. The stage runs again at the next
 * request, because the caller may have withdrawn the report with diag_rewind. */
#ifndef MINIMO_INSTANCE_NODE_H
#define MINIMO_INSTANCE_NODE_H

#include "instance/tables.h"

enum {
    FLOW_PREFIXES = AST_PREFIX_FLOW | AST_PREFIX_STREAM,
    VARIABILITY_PREFIXES = AST_PREFIX_DISCRETE | AST_PREFIX_PARAMETER | AST_PREFIX_CONSTANT,
    CAUSALITY_PREFIXES = AST_PREFIX_INPUT | AST_PREFIX_OUTPUT,
    INNER_OUTER_PREFIXES = AST_PREFIX_INNER | AST_PREFIX_OUTER,
    TYPE_PREFIXES = FLOW_PREFIXES | VARIABILITY_PREFIXES | CAUSALITY_PREFIXES
};

/* The specification merges the modifiers of an instance into one (7.2.3). Here they stay a linked
 * list of layers instead, with the outermost first, so nothing is copied and each modifier keeps
 * the scope of its text. The first layer that gives a value wins. The list of a member is selected
 * from the list of its parent. */
typedef struct ModifierLayer {
    const struct ModifierLayer *inner;
    const Modifier *modifier;
    Scope *scope;
    SelectorList selectors;
    /* The layer is the binding of an enclosing record, so only its value counts. */
    bool is_field;
    /* It comes from an extends clause or a short class, so it may modify protected members. */
    bool modifies_base;
    bool is_override;            /* It comes from the command line. */
    bool survives_redeclaration; /* It is kept if the declaration is replaced (7.3.2). */
    /* It belongs to a constraining type, so the declaration's modifiers override it (7.3.2). */
    bool is_constraining;
} ModifierLayer;

/* An instance has one scope for its own class and one for each base class. They form a tree that
 * mirrors the extends clauses. */
struct Scope {
    Instance *instance;
    Instance *class; /* Lookup continues in class->scope, which encloses this one. */
    const AstClass *definition;
    const ElementTable *table;
    Scope *derived; /* NULL for the instance's own class */
    Scope *first_base, *next_base;
    const ModifierLayer *layers; /* the modifiers of the extends clause, then the class's own */
    const Modifier *clause; /* the modification in the extends clause, for its breaks, or NULL */
    Span span;              /* the name of the class in the extends clause */
    Map members;            /* in the instance's own scope: from names to the ids of instances */
    /* how many leading dimensions of the instance come from outside this class */
    uint32_t outer_rank;
    bool is_protected; /* The extends clause is protected. */
};

typedef enum {
    STAGE_CREATED,
    STAGE_EXPANDING,
    STAGE_EXPANDED,
    STAGE_LISTED
} InstanceStage;

/* The position of an element in its array. */
typedef struct {
    Name label;
    const uint32_t *subscripts;
} ElementPosition;

/* The part of an instance that is private to this folder. */
typedef struct InstanceState {
    const ModifierLayer *layers;
    Instance *replaced;         /* the instance that the latest redeclaration replaced, or NULL */
    const AstClass *definition; /* of a class */
    Scope *scope;               /* of its own class; a simple component shares that of its type */
    Instance *inner;            /* the inner of this outer, once it has been found */
    PackageFolder *folder;
    const ElementPosition *position; /* of an element */
    AstPrefixes prefixes;            /* the declared prefixes, and those kept from `replaced` */
    InstanceStage stage;
    uint16_t depth;
    uint16_t final_attributes; /* one bit for each attribute that is final */
    bool is_provisional; /* A constraining layer has redeclared it, so it is still replaceable. */
    bool is_implicit;    /* It is an inner that was added for an outer without one. */
    bool is_listed;      /* It is already in the list of components that is being built. */
    InstanceContents contents;
} InstanceState;

/* The instance tree, with the caches and counters that all its nodes share. */
struct InstanceTree {
    Arena *arena;
    Diags *diags;
    Names *names;
    Library *library;
    TableCache cache;
    InstanceList instances; /* by id */
    Map top_level;          /* maps a name to a top-level class */
    Map predefined;         /* maps a name to a predefined class */
    Name attribute_names[ATTRIBUTE_COUNT];
    Instance *root;
    Map implicit_by_name;         /* maps a name to its implicit inner */
    InstanceList implicit_inners; /* the implicit inners that are components */
    VEC(Span) missing;            /* where each library that is not on the path was first named */
    Map missing_by_name;
    uint32_t expanding; /* how many expansions are in progress */
    /* how many type comparisons are in progress; they may look into partial classes */
    uint32_t comparing;
    bool allows_partial;    /* Every lookup may look into partial classes. */
    Diagnostic limit_error; /* set once there are too many components, or they nest too deeply */
};

/* A named element, with the scope of the class that declares it. */
typedef struct {
    const AstElement *element; /* NULL where there is none */
    Scope *scope;
    PackageFolder *folder;
} ScopedElement;

/* tree.c */
Instance *node_declare(InstanceTree *tree, Instance *parent, ScopedElement declared);
Instance *tree_cached_member(const InstanceTree *tree, const Map *members, Name name);
void tree_cache_member(InstanceTree *tree, Map *members, Name name, const Instance *instance);
Instance *top_level_class(InstanceTree *tree, Name name);
Instance *predefined_class(const InstanceTree *tree, Name name);
Instance *global_class(InstanceTree *tree, Name name); /* a top-level class or a predefined one */

/* Gives the instance a scope for `class` and for each base. Returns false after an error. */
bool scopes_build(InstanceTree *tree, Instance *instance, Instance *class, uint32_t outer_rank);

/* Returns the next scope in a depth-first walk of the bases of `top`, or NULL after the last. */
Scope *scope_next(const Scope *scope, const Scope *top);

/* Returns the element that this class itself declares under the name, or NULL. */
const AstElement *scope_own_element(const Scope *scope, Name name);

/* Finds the original declaration of a name in a class or its bases. A redeclaration among the
 * elements acts as a modifier of that declaration. */
ScopedElement scope_find_declaration(InstanceTree *tree, Scope *scope, Name name);

/* Returns whether a `break` in an extends clause removes this name from the instance. */
bool scope_breaks_name(const Scope *scope, Name name);

/* Returns whether `base` is a direct or indirect base of `derived`. */
bool scope_is_base_of(const Scope *base, const Scope *derived);

/* Returns whether `definition` is the class of this scope or one of its bases. */
bool scope_inherits(const Scope *scope, const AstClass *definition);

/* Follows short class definitions, and returns the first class that is not short. */
const AstClass *underlying_class(const Instance *expanded);
bool class_is_short(const AstClass *definition);
bool connections_have_same_ends(const AstClause *first, const AstClause *second);

/* member.c */

/* Returns the list `inner` with `layer` in front of it. A layer without a modifier is not added. */
const ModifierLayer *layer_add(InstanceTree *tree, ModifierLayer layer, const ModifierLayer *inner);
Instance *member_create(InstanceTree *tree, ScopedElement declared);

/* Returns the selectors of the layer, followed by one for each dimension of the instance after the
 * first `outer_rank`. */
SelectorList layer_selectors(InstanceTree *tree, const ModifierLayer *layer,
                             const Instance *instance, uint32_t outer_rank);

/* Returns the kind of an error in this layer: the user's request or the model may be wrong. */
DiagKind layer_error_kind(const ModifierLayer *layer);

/* Returns whether the declaration of the instance may be replaced. */
bool is_replaceable(const Instance *instance);

/* Checks that everything that the modifiers of an instance name exists. */
void check_modifiers(InstanceTree *tree, Instance *instance);

/* Brings the instance to STAGE_EXPANDED if it is not there yet. Returns false after an error. */
bool instance_expand(InstanceTree *tree, Instance *instance);

/* Returns the layer that gives the instance its value, or NULL. */
const ModifierLayer *binding_layer(const Instance *instance);
AstExprList declared_dimensions(const Instance *instance);

/* attribute.c */
void attributes_compute(InstanceTree *tree, Instance *instance);

/* Looks up the name of a base class in an extends clause. */
Instance *lookup_base(InstanceTree *tree, Scope *scope, const AstPath *path);

/* Returns what an import clause names. For `import P.*`, that is the package P. */
Instance *follow_import(InstanceTree *tree, const AstImport *import);

/* unknown.c */
void report_unknown_class(InstanceTree *tree, Scope *scope, const AstPath *path);
void report_unknown_member(InstanceTree *tree, Instance *instance, const AstPart *part);
void scope_offer_members(InstanceTree *tree, Scope *scope, Nearest *nearest);

/* subtype.c */

/* Returns NULL if `actual` is a subtype of `wanted`, and otherwise the reason why it is not. */
const char *subtype_mismatch(InstanceTree *tree, Instance *actual, Instance *wanted);

/* Checks a redeclaration, or a declaration with `constrainedby`, against its constraining type. */
void check_replacement(InstanceTree *tree, Instance *instance);

/* class_rules.c */
void check_class(InstanceTree *tree, Instance *class);

/* component_rules.c */
void check_component(InstanceTree *tree, Instance *component);

/* Returns false, with an error, if the component contains itself or passes a limit. */
bool check_nesting(InstanceTree *tree, const Instance *component);

#endif
