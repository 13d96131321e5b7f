/* ast/: the syntax tree of Modelica 3.6 and of the statechart dialect.
 * It says what was written, with a span on every node, and is never changed once parsed.
 * Optional parts are NULL or empty. Nothing nests deeper than LIMIT_SYNTAX_DEPTH, so walks may
 * recurse.
 *
 *   ast.h    the types
 *   build.h  the constructors that the grammar's actions call
 *   walk.h   visits to every expression or clause
 *   print.h  a tree as Modelica text */
#ifndef MINIMO_AST_AST_H
#define MINIMO_AST_AST_H

#include "base/name.h"
#include "base/source.h"
#include "base/vec.h"

#include <stdbool.h>

/* More operands of a chain than this, or branches of an if, are translated in groups. */
enum {
    LONGEST_RUN = 256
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

typedef struct {
    Name name; /* a quoted identifier keeps its quotes */
    Span span;
    AstExprList subscripts;
} AstPart;

/* `a.b[1].c`: a component reference or, without subscripts, the name of a class. */
typedef struct {
    VEC(AstPart) parts;
    bool global; /* it begins with a dot */
    Span span;
} AstPath;

/* Whether it is this one name, without a dot. */
bool ast_path_is(const AstPath *path, const char *name);

/* Annotations are half of a library's text and mostly graphics, so they stay unparsed: each span
 * is one annotation's parentheses and what is between them. parser/ reads single entries. */
typedef VEC(Span) AstAnnotation;

typedef struct {
    const char *text; /* escapes resolved and parts joined; or NULL */
    AstAnnotation annotation;
} AstDescription;

/* Expressions */

#define AST_OPERATOR_TABLE(X) \
    X(ADD, "+")               \
    X(SUBTRACT, "-")          \
    X(MULTIPLY, "*")          \
    X(DIVIDE, "/")            \
    X(POWER, "^")             \
    X(EACH_ADD, ".+")         \
    X(EACH_SUBTRACT, ".-")    \
    X(EACH_MULTIPLY, ".*")    \
    X(EACH_DIVIDE, "./")      \
    X(EACH_POWER, ".^")       \
    X(LESS, "<")              \
    X(LESS_EQUAL, "<=")       \
    X(GREATER, ">")           \
    X(GREATER_EQUAL, ">=")    \
    X(EQUAL, "==")            \
    X(NOT_EQUAL, "<>")        \
    X(AND, "and")             \
    X(OR, "or")               \
    X(NOT, "not")

#define AST_OPERATOR_AS_ENUM(name, spelling) AST_OP_##name,
typedef enum {
    AST_OPERATOR_TABLE(AST_OPERATOR_AS_ENUM)
} AstOperator;

const char *ast_operator_spelling(AstOperator op);

typedef struct {
    Name name;
    Span span;
    const AstExpr *range; /* NULL where it is deduced from the subscripts */
} AstIterator;
typedef VEC(AstIterator) AstIteratorList;

typedef struct {
    Name name;
    Span span;
    const AstExpr *value;
} AstNamedValue;

/* `der`, `initial` and `pure` are called like any other name. */
typedef struct {
    AstPath function;
    AstExprList positional;
    VEC(AstNamedValue) named;
    AstIteratorList iterators; /* a reduction: `sum(e for i in r)`, with e as the one positional */
} AstCall;

typedef struct {
    AstOperator op; /* how it joins the terms before it; the first term has AST_OP_ADD */
    const AstExpr *value;
} AstTerm;

typedef struct {
    const AstExpr *condition;
    const AstExpr *value;
} AstChoice;

typedef struct {
    AstArgumentList arguments;
    const AstExpr *value; /* after `=` or `:=` */
    bool breaks_value;    /* `= break` */
    Span span;
} AstModification;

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
    AST_CHAIN, /* terms, two or more, of a sum, a product, `and` or `or`; a leading sign is an
                          AST_UNARY in the first */
    AST_IF,    /* choice */
    AST_RANGE, /* range */
    AST_ARRAY, /* items: `{a, b}` */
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
    uint32_t depth;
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

/* Whether it is a call of the function with this simple name. */
bool ast_calls(const AstExpr *expr, const char *name);

static inline bool ast_is_sum(const AstExpr *expr)
{
    if (expr->kind != AST_CHAIN)
        return false;
    AstOperator op = VEC_LAST(expr->terms).op;
    return op == AST_OP_ADD || op == AST_OP_SUBTRACT || op == AST_OP_EACH_ADD ||
           op == AST_OP_EACH_SUBTRACT;
}

/* Equations and statements have the same shapes, so one type serves both. */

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

/* Questions to an argument, as annotations need them. Each takes NULL, and gives NULL or an empty
 * list where there is nothing: for `key(member = 1) = value`, these parts. */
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
    /* of a class */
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

/* `Real[2] a[3], b;` gives two of these, with the dimensions [3, 2] and [2]. */
typedef struct {
    AstPath type;
    AstExprList dimensions;
    const AstModification *modification;
    const AstExpr *condition;
} AstComponent;

/* `import A.{B, C}` gives two named imports. The element's name is the one made visible. */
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
    AstPrefixes prefixes; /* those of a class itself are on the AstClass */
    Name name;            /* NULL for extends and wildcard imports */
    Span name_span;
    Span span;
    AstDescription description; /* that of a class itself is on the AstClass */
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
typedef enum {
    AST_RESTRICTION_TABLE(AST_RESTRICTION_AS_ENUM)
} AstRestriction;

const char *ast_restriction_spelling(AstRestriction restriction);

/* A model, a block or a plain class: what can have equations and charts. */
bool ast_is_model_like(AstRestriction restriction);

typedef struct {
    Name name;
    Span span;
    AstDescription description;
} AstLiteral;
typedef VEC(AstLiteral) AstLiteralList;

typedef struct {
    const char *language;  /* NULL means "C" */
    const AstExpr *result; /* an AST_REFERENCE */
    Name symbol;           /* NULL where the call is left to the default */
    AstExprList arguments;
    AstAnnotation annotation;
    Span span;
} AstExternal;

typedef enum {
    AST_CLASS_LONG,             /* elements, sections, charts, external */
    AST_CLASS_EXTENDING,        /* as long, and base.modification: `model extends M(...)` */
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
};

typedef struct {
    const Source *source;
    const AstPath *within;  /* NULL without the clause; no parts for a bare `within;` */
    AstElementList classes; /* each an AST_ELEMENT_CLASS */
} AstFile;

#endif
