/* node.h: what the files of instance/ share.
 *
 * An instance goes through three stages, each on demand:
 *   made     (member.c)    it knows its declaration and its modifiers
 *   opened   (open.c)      it has a scope for its class and for each base; names can be looked up
 *   listed   (contents.c)  its components and sections are collected
 * A stage that reports an error is not remembered. It is tried again at the next request, because
 * the client may have taken the report back (diag_rewind). */
#ifndef MINIMO_INSTANCE_NODE_H
#define MINIMO_INSTANCE_NODE_H

#include "instance/outline.h"

enum {
    FLOW_PREFIXES = AST_PREFIX_FLOW | AST_PREFIX_STREAM,
    VARIABILITY_PREFIXES = AST_PREFIX_DISCRETE | AST_PREFIX_PARAMETER | AST_PREFIX_CONSTANT,
    CAUSALITY_PREFIXES = AST_PREFIX_INPUT | AST_PREFIX_OUTPUT,
    INNER_OUTER_PREFIXES = AST_PREFIX_INNER | AST_PREFIX_OUTER,
    TYPE_PREFIXES = FLOW_PREFIXES | VARIABILITY_PREFIXES | CAUSALITY_PREFIXES
};

/* Modifiers are never merged into one. An instance has a list of layers, the outermost first, each
 * a shared Change and the scope of its text; a member's list is picked from its parent's. */
typedef struct Layer {
    const struct Layer *inner;
    const Change *change;
    Scope *scope;
    SelectorList selectors;
    bool is_field;   /* only the value counts: it is that of an enclosing record */
    bool is_on_base; /* of an extends clause or a short class, so it reaches protected members */
    bool is_request; /* from the command line */
    bool outlasts;   /* it is kept when the declaration is replaced (7.3.2) */
} Layer;

/* One class of an instance's lineage. */
struct Scope {
    Instance *instance;
    Instance *class; /* whose own `scope` is the enclosing one, where lookup goes on */
    const AstClass *definition;
    const Outline *outline;
    Scope *derived; /* NULL for the instance's own class */
    Scope *first_base, *next_base;
    const Layer *layers;  /* those of the extends clause, then the class's own */
    const Change *clause; /* the modification in that clause, for its breaks; or NULL */
    Span span;            /* of the class's name in that clause */
    uint32_t id;
    uint32_t outer_rank; /* so many leading dimensions of the instance are not this class's */
    bool is_protected;   /* the clause is */
};

typedef enum {
    STAGE_MADE,
    STAGE_OPENING,
    STAGE_OPENED,
    STAGE_LISTED
} Stage;

typedef struct {
    Name label;
    const uint32_t *subscripts;
} Position;

typedef struct InstanceState {
    const Layer *layers;
    Instance *replaced;         /* the declaration before the latest redeclaration, in no list */
    const AstClass *definition; /* of a class */
    Scope *scope;               /* the own class's; a simple component has its type's */
    Instance *inner;            /* of an outer, once it is found */
    Folder *folder;
    const Position *position; /* of an element */
    AstPrefixes prefixes;     /* as declared, with those that a redeclaration keeps */
    Stage stage;
    uint16_t depth;
    uint16_t final_attributes; /* a bit for each */
    bool is_implied;           /* an inner made from the declaration of an outer */
    bool is_listed;            /* in the listing of its parent that is under way */
    Contents contents;
} State;

struct Tree {
    Arena *arena;
    Diags *diags;
    Names *names;
    Library *library;
    Outlines outlines;
    InstanceList instances; /* by id */
    Map members;            /* from an own scope's id (0 at the top) and a name to an instance */
    Map predefined;         /* from a name to an instance */
    Name attribute_names[ATTRIBUTE_COUNT];
    Instance *root;
    Map implied;                  /* from a name to the inner that was made for it */
    InstanceList implicit_inners; /* those that are components */
    VEC(Span) missing;            /* where each library that is not on the path was first named */
    Map missing_by_name;
    uint32_t scope_count;
    uint32_t opening;    /* instances whose opening is under way */
    uint32_t comparing;  /* comparisons of types under way, which may look into partial classes */
    bool allows_partial; /* so may any lookup */
    Diagnostic runaway;  /* the error, once components have nested without end */
};

/* A named element as one class of a lineage declares it. */
typedef struct {
    const AstElement *element; /* NULL where there is none */
    Scope *scope;
    Folder *folder;
} Declared;

/* tree.c */
Instance *node_new(Tree *tree, InstanceKind kind, Name name, Instance *parent);
Instance *node_declare(Tree *tree, Instance *parent, Declared declared);
Instance *tree_recall(const Tree *tree, uint32_t scope_id, Name name);
void tree_remember(Tree *tree, uint32_t scope_id, Name name, const Instance *instance);
Instance *top_level_class(Tree *tree, Name name);
Instance *predefined_class(const Tree *tree, Name name);
Instance *global_class(Tree *tree, Name name); /* either of these */

/* scope.c */
bool scopes_build(Tree *tree, Instance *instance, Instance *class, uint32_t outer_rank);
Scope *scope_next(const Scope *scope, const Scope *top); /* depth first; NULL after the last */
const AstElement *scope_own_element(const Scope *scope, Name name);
Declared scope_declares(Tree *tree, Scope *scope, Name name);
bool scope_hides(const Scope *scope, Name name); /* a `break` removes it from the instance */
bool scope_lies_below(const Scope *base, const Scope *derived);
bool scope_inherits(const Scope *scope, const AstClass *definition);
const AstClass *underlying_class(const Instance *opened); /* the long class behind short ones */
bool class_is_short(const AstClass *definition);
bool connections_read_alike(const AstClause *first, const AstClause *second);

/* member.c */
const Layer *layer_add(Tree *tree, Layer layer, const Layer *inner);
Instance *member_make(Tree *tree, Declared declared);
SelectorList layer_selectors(Tree *tree, const Layer *layer, const Instance *instance,
                             uint32_t outer_rank);
DiagKind layer_fault(const Layer *layer);

/* open.c */
bool instance_open(Tree *tree, Instance *instance);
const Layer *binding_layer(const Instance *instance); /* that gives the value, or NULL */
AstExprList declared_dimensions(const Instance *instance);

/* attribute.c */
void attributes_settle(Tree *tree, Instance *instance);

/* lookup.c */
Instance *lookup_base(Tree *tree, Scope *scope, const AstPath *path);
Instance *public_member(Tree *tree, Instance *instance, const AstPart *part);
bool is_package(const Instance *opened);

/* import.c */
Instance *follow_import(Tree *tree, const AstImport *import);
Instance *find_imported(Tree *tree, const Scope *scope, const AstPart *part); /* NULL for none */

/* unknown.c */
void report_unknown_class(Tree *tree, Scope *scope, const AstPath *path);
void report_unknown_member(Tree *tree, Instance *instance, const AstPart *part);
void scope_offer_members(Tree *tree, Scope *scope, Nearest *nearest);

/* outer.c */
Instance *outer_find_inner(Tree *tree, Instance *outer);

/* subtype.c */

const char *why_not_subtype(Tree *tree, Instance *actual, Instance *wanted); /* NULL if it is one */
const char *why_other_type(Tree *tree, Instance *actual, Instance *wanted);  /* dimensions apart */

/* constraint.c */
void check_replacement(Tree *tree, Instance *instance);

/* class_rules.c */
void check_class(Tree *tree, Instance *class);

/* modifier_rules.c */
void check_modifiers(Tree *tree, Instance *instance);

/* duplicate.c */
void check_duplicate(Tree *tree, Declared kept, Declared other);

/* component_rules.c */
void check_component(Tree *tree, Instance *component);
bool check_nesting(Tree *tree, const Instance *component);

#endif
