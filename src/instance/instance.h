/* instance/: the instance tree (specification, chapters 4, 5 and 7): lookup, inheritance,
 * modifiers, redeclaration, inner and outer, and the rules on classes that need no values.
 * Promises: a node is made when it is first asked for, so a model pays for what it touches.
 *           Classes have instances too, since a redeclaration changes what inherited text sees.
 *           A modifier stays an expression with its scope. NULL means that an error was reported,
 *           unless a function says otherwise.
 * Not here: the value or type of any expression, so no array size or condition either (flatten/).
 *
 *   node.h             the stages of an instance, and what these files share: start here
 *   outline.h          tables of a class's elements and of a modification, shared by all instances
 *   states.h           the states of a statechart; state_class.h finds their classes
 *   tree.c             nodes, the predefined classes, the model at the root, names
 *   choose.c           which class a user means
 *   member.c           a member's modifiers and redeclarations
 *   scope.c            inheritance
 *   open.c             an instance's type, shape, prefixes and binding
 *   attribute.c        start, unit and the like
 *   contents.c         its components and sections
 *   lookup.c           simple and dotted names
 *   import.c           imports
 *   unknown.c          explaining a name that was not found
 *   outer.c            inner and outer
 *   subtype.c          what may stand in for what
 *   constraint.c       what a redeclaration must fit
 *   duplicate.c        elements that are inherited twice
 *   modifier_rules.c   what a modifier may name
 *   class_rules.c      what each kind of class may inherit and hold
 *   component_rules.c  prefixes, partial and recursive classes */
#ifndef MINIMO_INSTANCE_INSTANCE_H
#define MINIMO_INSTANCE_INSTANCE_H

#include "library/library.h"

typedef struct Tree Tree;
typedef struct Instance Instance;
typedef VEC(Instance *) InstanceList;

/* Where a piece of text stands: in which class, as a part of which instance. */
typedef struct Scope Scope;

typedef struct {
    const AstExpr *expr; /* NULL where there is none */
    Scope *scope;
} ScopedExpr;
typedef VEC(ScopedExpr) ScopedExprList;

/* One step from the value in a modifier to the part of it that a component gets. */
typedef struct {
    enum {
        SELECT_INDEX, /* `r[3](R = {1, 2, 3})` gives r[2].R the item at `index`, from 1 */
        SELECT_EVERY, /* likewise below the array itself, not an element: the dimension is kept */
        SELECT_FIELD  /* `Point a = b` gives a.x the `field` x */
    } kind;
    uint32_t index;
    Instance *array; /* with `dimension`, from 0: what the index counts through */
    uint32_t dimension;
    Name field;
} Selector;
typedef VEC(Selector) SelectorList;

typedef struct {
    ScopedExpr value;
    SelectorList selectors;
    uint32_t spread; /* of an attribute: the leading dimensions that it is repeated over, by
                        `each` or because it comes from the elements' type */
    Span span;       /* of the modifier */
} Binding;

/* The attributes of the predefined types. */
#define ATTRIBUTE_TABLE(X)         \
    X(QUANTITY, "quantity")        \
    X(UNIT, "unit")                \
    X(DISPLAY_UNIT, "displayUnit") \
    X(MIN, "min")                  \
    X(MAX, "max")                  \
    X(START, "start")              \
    X(FIXED, "fixed")              \
    X(NOMINAL, "nominal")          \
    X(UNBOUNDED, "unbounded")      \
    X(STATE_SELECT, "stateSelect")

#define ATTRIBUTE_AS_ENUM(name, spelling) ATTRIBUTE_##name,
typedef enum {
    ATTRIBUTE_TABLE(ATTRIBUTE_AS_ENUM) ATTRIBUTE_COUNT
} Attribute;

const char *attribute_spelling(Attribute attribute);

typedef enum {
    BASIS_COMPOSITE, /* it has members */
    BASIS_REAL,
    BASIS_INTEGER,
    BASIS_BOOLEAN,
    BASIS_STRING,
    BASIS_ENUMERATION,
    BASIS_EXTERNAL_OBJECT
} Basis;

typedef struct {
    const AstSection *section;
    Scope *scope;
} ScopedSection;

typedef struct {
    const AstState *chart;
    Scope *scope;
} ScopedChart;

typedef struct {
    const AstClass *definition;
    Scope *scope;
} ScopedClass;

/* What a class or component turns out to be, with bases, modifiers and redeclarations applied. */
typedef struct {
    Basis basis;
    AstRestriction restriction;
    AstPrefixes class_prefixes; /* partial, expandable, operator, pure, impure */

    /* Of a component: its own, its type's, and the variability, causality, flow and stream that the
     * components around it pass down. */
    AstPrefixes prefixes;
    Instance *type; /* of a component: the class that it names, after any redeclaration */
    ScopedExprList dimensions; /* the declaration's, then the type's; none for an element */
    ScopedExpr condition;
    Binding binding;
    const Binding *attributes; /* ATTRIBUTE_COUNT of them; NULL for a composite */
    AstLiteralList literals;

    InstanceList components; /* inherited ones where their extends stands */
    VEC(ScopedSection) sections;
    VEC(ScopedChart) charts;

    /* The class, then its bases, depth first: for annotations, external clauses and `der(f, x)`. */
    VEC(ScopedClass) lineage;
} Contents;

/* "model", "expandable connector" and the like. */
const char *kind_spelling(AstRestriction restriction, AstPrefixes class_prefixes);

typedef enum {
    INSTANCE_CLASS,
    INSTANCE_COMPONENT, /* the model that is run is one, named "" */
    INSTANCE_ELEMENT    /* of an array of composites */
} InstanceKind;

struct Instance {
    InstanceKind kind;
    uint32_t id; /* dense, for the tables of later phases */
    Name name;
    Instance *parent;              /* for an element, its array */
    const AstElement *declaration; /* after any redeclaration; NULL for what is predefined */
    Scope *scope;                  /* of that declaration */
    Span span;
    bool is_protected;
    bool is_final;
    struct InstanceState *state; /* this folder's own */
};

Tree *tree_new(Arena *arena, Library *library);

/* The class with this full name; `span` is where to report that there is none. */
Instance *tree_find_class(Tree *tree, NameList path, Span span);

/* The class that a user names, within what was opened if anything was. Without a name it is the
 * last model that was opened, or failing that the last class. */
Instance *tree_choose_class(Tree *tree, const Opened *opened, const char *name);

/* Likewise, but it must be fit to run, and the error lists those that are. */
Instance *tree_choose_model(Tree *tree, const Opened *opened, const char *wanted);

/* One of the classes that were opened. */
Instance *tree_opened_class(Tree *tree, const Opened *opened, const AstClass *class);

/* Lets names be looked up in partial packages, for a client that only reads about classes. */
void tree_allow_partial(Tree *tree);

/* The class as a model to run. The overrides act as its outermost modifiers, in its own scope. */
Instance *tree_instantiate(Tree *tree, Instance *class, AstArgumentList overrides);

/* The inner components made so far at the top for an outer that had none. Lookups add to it. */
InstanceList tree_implicit_inners(const Tree *tree);

const Contents *instance_contents(Tree *tree, Instance *instance);

/* An element of an array of composites, by one subscript from 1 for each dimension; `label` is how
 * they are written, as "[2,red]". The array's own members stand for those of any element. */
Instance *instance_element(Tree *tree, Instance *array, const uint32_t *subscripts,
                           const char *label);

/* The member of this name, protected or not; NULL, and no error, where there is none. */
Instance *instance_member(Tree *tree, Instance *instance, Name name);
Instance *instance_member_called(Tree *tree, Instance *instance, const char *name);

/* The names of its members, inherited ones too: those in files of their own first, in the order of
 * package.order. Loads none of them. */
NameList instance_member_names(Tree *tree, Instance *instance);

/* The classes that it extends directly, or the one that it is short for. */
InstanceList instance_bases(Tree *tree, Instance *instance);

/* The next part of a dotted name, under the rules for lookup from outside; an outer gives its
 * inner. `as_function` allows a class to be found through a component. */
Instance *instance_select(Tree *tree, Instance *instance, const AstPart *part, bool as_function);

/* What an outer stands for; any other instance is itself. */
Instance *instance_resolve(Tree *tree, Instance *instance);

/* True for an outer that is not also inner: it has no variables or equations of its own. */
bool instance_is_reference(const Instance *instance);

/* Reports a component of a partial class. It is for the client to ask, once it has the contents and
 * knows from conditions and sizes that the component is there. */
bool instance_check_complete(Tree *tree, const Instance *present);

/* Whether `break connect(...)` in an extends clause removed this connect. */
bool scope_drops_connection(Scope *scope, const AstClause *connection);

/* A component's name in the flat model, `a.b[2].c`, or a class's full name. */
const char *instance_path(Tree *tree, const Instance *instance);

/* The instance whose text this scope holds, and the scope of the instance's own class. The
 * modifiers of a short class outside any other have NULL for both. */
Instance *scope_instance(const Scope *scope);
Scope *instance_scope(Tree *tree, Instance *instance);

/* The first part of a name (5.3.1); an outer gives its inner. NULL, and no error, where nothing has
 * the name: it may be `time` or a built-in function, which the tree does not hold. The predefined
 * types, StateSelect, AssertionLevel and ExternalObject are found here. */
Instance *scope_lookup(Tree *tree, Scope *scope, const AstPart *part, bool global);

/* The same for the first part of a path, where an outer shows only the members of its own class. */
Instance *scope_lookup_head(Tree *tree, Scope *scope, const AstPath *path);

/* A whole name that must be a class. */
Instance *scope_lookup_class(Tree *tree, Scope *scope, const AstPath *path);

/* For a path whose first name was not found: where encapsulation or a missing library is the cause,
 * reports that and gives true. */
bool scope_explain_unknown(Tree *tree, Scope *scope, const AstPath *path, bool names_class);

/* Offers every name that is visible there. */
void scope_offer_names(Tree *tree, Scope *scope, Nearest *nearest);

#endif
