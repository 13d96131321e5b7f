/* ast/: the abstract syntax tree of Modelica 3.6 and of the statechart dialect.
 *
 * The tree records what was written, and is never changed after parsing. Every node has a span,
 * which is its position in the source. A part that was left out is NULL or an empty list. No tree
 * is deeper than LIMIT_SYNTAX_DEPTH, so code that walks a tree may recurse.
 *
 *   ast.h    the node types, and simple queries on them
 *   build.h  the constructors that the grammar's actions call; build_expr.c has those of
 * expressions walk.h   traversals of expressions, equations and statements print.h  prints a tree
 * as Modelica text; print_expr.c prints its expressions */
#ifndef MINIMO_AST_AST_H
#define MINIMO_AST_AST_H

#include "base/name.h"
#include "base/source.h"
#include "base/vec.h"

#include <stdbool.h>

/* A chain with more operands than this, or an if with more branches, is translated in groups of
 * this size. That keeps the depth of the translated expression within its limit. */
enum {
    AST_MAX_GROUP_SIZE = 256
};

typedef struct AstExpr AstExpr;
typedef struct AstClause AstClause;
typedef struct AstArgument AstArgument;
typedef struct AstElement AstElement;
typedef struct AstClass AstClass;
typedef struct AstState AstState;

typedef VEC(const AstExpr *) AstExprList;
typedef VEC(const AstClause *) AstClauseList;
typedef VEC(const AstArgument *) AstArgumentList;
typedef VEC(const AstElement *) AstElementList;
typedef VEC(const AstState *) AstStateList;

/* Names */

/* One identifier of a dotted name, with the subscripts that follow it. */
typedef struct {
    Name name; /* A quoted identifier keeps its quotes. */
    Span span;
    AstExprList subscripts;
} AstPart;

/* A dotted name such as `a.b[1].c`. It is a component reference, or the name of a class. */
typedef struct {
    VEC(AstPart) parts;
    bool global; /* The name begins with a dot. */
    Span span;
} AstPath;

/* Returns whether the path consists of exactly this one identifier. */
bool ast_path_is(const AstPath *path, const char *name);

/* Annotations make up half of a library's text and are mostly graphics, so they stay unparsed. Each
 * span covers the parentheses of one annotation and the text between them. parse_annotation_entry
 * parses a single entry when it is needed. */
typedef VEC(Span) AstAnnotation;

typedef struct {
    /* The description string, with its escapes resolved and its parts joined, or NULL. */
    const char *text;
    AstAnnotation annotation;
} AstDescription;

/* Expressions */

#define AST_OPERATOR_TABLE(X)     \
    X(ADD, "+")                   \
    X(SUBTRACT, "-")              \
    X(MULTIPLY, "*")              \
    X(DIVIDE, "/")                \
    X(POWER, "^")                 \
    X(ELEMENTWISE_ADD, ".+")      \
    X(ELEMENTWISE_SUBTRACT, ".-") \
    X(ELEMENTWISE_MULTIPLY, ".*") \
    X(ELEMENTWISE_DIVIDE, "./")   \
    X(ELEMENTWISE_POWER, ".^")    \
    X(LESS, "<")                  \
    X(LESS_EQUAL, "<=")           \
    X(GREATER, ">")               \
    X(GREATER_EQUAL, ">=")        \
    X(EQUAL, "==")                \
    X(NOT_EQUAL, "<>")            \
    X(AND, "and")                 \
    X(OR, "or")                   \
    X(NOT, "not")

#define AST_OPERATOR_AS_ENUM(name, spelling) AST_OP_##name,
typedef enum {
    AST_OPERATOR_TABLE(AST_OPERATOR_AS_ENUM)
} AstOperator;

const char *ast_operator_spelling(AstOperator op);

typedef struct {
    Name name;
    Span span;
    const AstExpr *range; /* NULL if the range must be deduced from the subscripts */
} AstIterator;
typedef VEC(AstIterator) AstIteratorList;

typedef struct {
    Name name;
    Span span;
    const AstExpr *value;
} AstNamedValue;

/* A function call. The keywords `der`, `initial` and `pure` are stored like any other function
 * name. */
typedef struct {
    AstPath function;
    AstExprList positional;
    VEC(AstNamedValue) named;
    /* Only a reduction has iterators. In `sum(e for i in r)`, e is the one positional argument. */
    AstIteratorList iterators;
} AstCall;

/* One operand of a chain. A chain such as `a + b - c` is stored as a flat list and not as nested
 * binary nodes, so that a sum of many terms does not make a deep tree. */
typedef struct {
    /* The operator to the left of this term. The first term has AST_OP_ADD. */
    AstOperator op;
    const AstExpr *value;
} AstTerm;

/* One `if` or `elseif` branch of an if-expression. */
typedef struct {
    const AstExpr *condition;
    const AstExpr *value;
} AstChoice;

/* A modification, such as `(start = 1) = 2` (specification, 7.2). */
typedef struct {
    AstArgumentList arguments;
    const AstExpr *value; /* after `=` or `:=` */
    bool breaks_value;    /* `= break` */
    bool is_deferred;     /* Its arguments are not parsed yet; see parse_outline. */
    Span span;
} AstModification;

/* The comment on each kind names the member of AstExpr that holds its contents. */
typedef enum {
    AST_INTEGER,      /* number */
    AST_REAL,         /* number */
    AST_BOOLEAN,      /* number: 0 or 1 */
    AST_STRING,       /* string */
    AST_REFERENCE,    /* path */
    AST_CALL,         /* call */
    AST_PARTIAL_CALL, /* call: `function f(a = 1)` */
    AST_UNARY,        /* unary */
    AST_BINARY,       /* binary: a relation or a power */
    /* terms: two or more operands of a sum, a product, `and` or `or`. A leading sign is an
     * AST_UNARY in the first term. */
    AST_CHAIN,
    AST_IF,            /* choice */
    AST_RANGE,         /* range */
    AST_ARRAY,         /* items: `{a, b}` */
    AST_COMPREHENSION, /* comprehension: `{e for i in r}` */
    AST_MATRIX,        /* items, each an AST_MATRIX_ROW: `[a, b; c, d]` */
    AST_MATRIX_ROW,    /* items */
    AST_TUPLE,         /* items, NULL where one is left out: `(a, , c)`; `(a)` is just a */
    AST_SUBSCRIPTED,   /* subscripted: `(e)[1]` */
    AST_COLON,         /* `:` as a subscript or a dimension */
    AST_END,           /* `end` in a subscript */
    AST_NEW            /* creation: `new Ball(m = 2)` */
} AstExprKind;

struct AstExpr {
    AstExprKind kind;
    uint32_t depth; /* the height of this subtree; a leaf has 1 */
    Span span;
    union {
        double number;
        const char *string;
        AstPath path;
        const AstCall *call;
        AstExprList items;
        VEC(AstTerm) terms;
        struct {
            AstOperator op;
            const AstExpr *operand;
        } unary;
        struct {
            AstOperator op;
            const AstExpr *left, *right;
        } binary;
        struct {
            VEC(AstChoice) branches;
            const AstExpr *otherwise;
        } choice;
        struct {
            const AstExpr *first, *step, *last;
        } range;
        struct {
            const AstExpr *value;
            AstIteratorList iterators;
        } comprehension;
        struct {
            const AstExpr *value;
            AstExprList subscripts;
        } subscripted;
        struct {
            const AstPath *type;
            const AstModification *modification;
        } creation;
    };
};

/* Returns whether the expression calls the function with this undotted name. */
bool ast_calls(const AstExpr *expr, const char *name);

static inline bool ast_is_sum(const AstExpr *expr)
{
    if (expr->kind != AST_CHAIN)
        return false;
    AstOperator op = VEC_LAST(expr->terms).op;
    return op == AST_OP_ADD || op == AST_OP_SUBTRACT || op == AST_OP_ELEMENTWISE_ADD ||
           op == AST_OP_ELEMENTWISE_SUBTRACT;
}

/* Equations and statements have the same forms, so one type serves both. It is called a clause. */

typedef struct {
    const AstExpr *condition; /* NULL for `else` */
    AstClauseList body;
    Span span; /* of the head: `when h <= 0 then` */
} AstBranch;

typedef enum {
    AST_CLAUSE_EQUALS,  /* pair; equations only */
    AST_CLAUSE_ASSIGN,  /* pair; statements only */
    AST_CLAUSE_CONNECT, /* pair of references; among statements, only in an action */
    AST_CLAUSE_CALL,    /* call */
    AST_CLAUSE_IF,      /* branches */
    AST_CLAUSE_WHEN,    /* branches */
    AST_CLAUSE_WHILE,   /* branches: just one */
    AST_CLAUSE_FOR,     /* loop */
    AST_CLAUSE_BREAK,
    AST_CLAUSE_RETURN
} AstClauseKind;

struct AstClause {
    AstClauseKind kind;
    uint32_t depth;
    Span span;
    AstDescription description;
    union {
        struct {
            const AstExpr *left, *right;
        } pair;
        const AstExpr *call;
        VEC(AstBranch) branches;
        struct {
            AstIteratorList iterators;
            AstClauseList body;
        } loop;
    };
};

/* An `equation` or `algorithm` section. */
typedef struct {
    bool is_algorithm;
    bool is_initial;
    AstClauseList clauses;
    Span span; /* of the heading */
} AstSection;

/* Modifications */

typedef enum {
    AST_ARGUMENT_MODIFY,       /* name, modification */
    AST_ARGUMENT_REDECLARE,    /* element: after `redeclare`, `replaceable` or both */
    AST_ARGUMENT_BREAK,        /* name: `break x` in an extends clause */
    AST_ARGUMENT_BREAK_CONNECT /* connection: `break connect(a, b)` in an extends clause */
} AstArgumentKind;

/* One item in the parentheses of a modification. */
struct AstArgument {
    AstArgumentKind kind;
    bool is_each;
    bool is_final;
    Span span;
    AstPath name;
    const AstModification *modification;
    const AstElement *element;
    const AstClause *connection;
    const char *description;
};

/* These functions take an argument of the form `key(member = 1) = value` apart, which is how
 * annotations are read. Each accepts NULL, and returns NULL or an empty list if the part is
 * absent. */
Name ast_argument_key(const AstArgument *argument);
const AstExpr *ast_argument_value(const AstArgument *argument);
AstArgumentList ast_argument_members(const AstArgument *argument);
const AstArgument *ast_argument_member(const AstArgument *argument, const char *key);

/* Elements */

typedef enum {
    AST_PREFIX_REDECLARE = 1 << 0,
    AST_PREFIX_FINAL = 1 << 1,
    AST_PREFIX_INNER = 1 << 2,
    AST_PREFIX_OUTER = 1 << 3,
    AST_PREFIX_REPLACEABLE = 1 << 4,
    AST_PREFIX_PROTECTED = 1 << 5, /* it stands in a protected section */
    AST_PREFIX_FLOW = 1 << 6,
    AST_PREFIX_STREAM = 1 << 7,
    AST_PREFIX_DISCRETE = 1 << 8,
    AST_PREFIX_PARAMETER = 1 << 9,
    AST_PREFIX_CONSTANT = 1 << 10,
    AST_PREFIX_INPUT = 1 << 11,
    AST_PREFIX_OUTPUT = 1 << 12,
    AST_PREFIX_EVENT = 1 << 13,
    AST_PREFIX_DYNAMIC = 1 << 14,
    /* The remaining prefixes belong to class definitions. */
    AST_PREFIX_ENCAPSULATED = 1 << 15,
    AST_PREFIX_PARTIAL = 1 << 16,
    AST_PREFIX_EXPANDABLE = 1 << 17,
    AST_PREFIX_OPERATOR = 1 << 18, /* `operator record`, `operator function` */
    AST_PREFIX_PURE = 1 << 19,
    AST_PREFIX_IMPURE = 1 << 20
} AstPrefix;
typedef unsigned AstPrefixes;

/* A class as it is named after `extends`, `constrainedby` or the `=` of a short definition. */
typedef struct {
    AstPath type;
    const AstModification *modification;
} AstBase;

/* A component declaration. `Real[2] a[3], b;` gives two of these, with the dimensions [3, 2] and
 * [2]. */
typedef struct {
    AstPath type;
    AstExprList dimensions;
    const AstModification *modification;
    const AstExpr *condition;
} AstComponent;

/* An import clause. `import A.{B, C}` gives two of these. The name of the element is the name that
 * the import makes visible. */
typedef struct {
    AstPath path;
    bool is_wildcard;
} AstImport;

typedef enum {
    AST_ELEMENT_COMPONENT, /* component */
    AST_ELEMENT_CLASS,     /* definition */
    AST_ELEMENT_EXTENDS,   /* base */
    AST_ELEMENT_IMPORT     /* import */
} AstElementKind;

struct AstElement {
    AstElementKind kind;
    AstPrefixes prefixes; /* A class's own prefixes are in its AstClass. */
    Name name;            /* NULL for extends and wildcard imports */
    Span name_span;
    Span span;
    AstDescription description; /* A class's own description is in its AstClass. */
    const AstBase *constraint;
    union {
        AstComponent component;
        const AstClass *definition;
        AstBase base;
        AstImport import;
    };
};

/* Statecharts */

typedef struct {
    Name label;
    AstPath from, to;
    const AstExpr *event; /* an AST_REFERENCE */
    const AstExpr *guard;
    AstClauseList action;
    AstDescription description;
    Span span;
} AstTransition;

/* The definition of a state class: `state S extends State; ... end S;`. A statechart is the
 * outermost such definition. */
struct AstState {
    Name name;
    Span name_span;
    Span span;
    AstBase base;
    AstDescription description;
    AstStateList classes;
    AstElementList substates; /* components */
    VEC(const AstTransition *) transitions;
    AstClauseList entry, exit;
};

/* Classes */

#define AST_RESTRICTION_TABLE(X) \
    X(CLASS, "class")            \
    X(MODEL, "model")            \
    X(RECORD, "record")          \
    X(BLOCK, "block")            \
    X(CONNECTOR, "connector")    \
    X(TYPE, "type")              \
    X(PACKAGE, "package")        \
    X(FUNCTION, "function")      \
    X(OPERATOR, "operator")

#define AST_RESTRICTION_AS_ENUM(name, spelling) AST_IS_##name,

/* The kind of a class, which the specification calls a specialized or restricted class. */
typedef enum {
    AST_RESTRICTION_TABLE(AST_RESTRICTION_AS_ENUM)
} AstRestriction;

const char *ast_restriction_spelling(AstRestriction restriction);

/* Returns whether this is a model, a block or a plain class. Only these can have equations and
 * statecharts. */
bool ast_is_model_like(AstRestriction restriction);

/* A literal of an enumeration. The grammar also uses this type for other lists of plain names. */
typedef struct {
    Name name;
    Span span;
    AstDescription description;
} AstLiteral;
typedef VEC(AstLiteral) AstLiteralList;

/* The external clause of a function: `external "C" result = symbol(arguments)`. */
typedef struct {
    const char *language;  /* NULL means "C" */
    const AstExpr *result; /* an AST_REFERENCE */
    Name symbol;           /* NULL if the clause gives no explicit call */
    AstExprList arguments;
    AstAnnotation annotation;
    Span span;
} AstExternal;

/* The comment on each form names the members of AstClass that it uses. */
typedef enum {
    AST_CLASS_LONG,             /* elements, sections, charts, external */
    AST_CLASS_EXTENDING,        /* the same, and base.modification: `model extends M(...)` */
    AST_CLASS_SHORT,            /* base, dimensions; input or output among the prefixes */
    AST_CLASS_ENUMERATION,      /* literals */
    AST_CLASS_OPEN_ENUMERATION, /* `enumeration(:)` */
    AST_CLASS_DERIVATIVE        /* base.type, and the inputs in literals: `der(f, x, y)` */
} AstClassForm;

struct AstClass {
    AstClassForm form;
    AstRestriction restriction;
    AstPrefixes prefixes;
    Name name;
    Span name_span;
    Span span;
    AstDescription description;
    AstElementList elements;
    VEC(AstSection) sections;
    AstStateList charts;
    const AstExternal *external;
    AstBase base;
    AstExprList dimensions;
    AstLiteralList literals;
    bool has_syntax_error; /* Its body is left out; see parse_intact_classes. */
    bool is_deferred;      /* Its body and description are not parsed yet; see parse_outline. */
};

typedef struct {
    const Source *source;
    const AstPath *within;  /* NULL without the clause; no parts for a bare `within;` */
    AstElementList classes; /* each an AST_ELEMENT_CLASS */
} AstFile;

#endif
