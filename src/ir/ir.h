/* ir/: the typed flat model, and the algebra on it.
 * An Ir is a store of expressions, variables and functions, each known by a 32-bit id, of which 0
 * means none. It only ever grows. A Model lists the equations over one store.
 *
 * Every scalar is a double: an Integer or an enumeration's ordinal as it is, a Boolean as 0 or 1,
 * a String as the id of a name in `strings`, an external object as a handle. A record is never a
 * value: it travels as its fields, side by side, and an array of records as one array per field.
 *
 *   ir.h             the store, variables and locals
 *   expr.h           expressions and their simplifying constructors
 *   builtin.h        the table of built-in operations
 *   function.h       statements and functions
 *   model.h          equations and connections
 *   chart.h          statecharts and dynamic components
 *   presentation.h   a model's figure and its keys
 *   supplied.h       values that a run supplies from outside
 *   rewrite.h        walks: substitution, and what an expression reads
 *   search.h         whether anything in an expression passes a test
 *   differentiate.h  derivatives of expressions and functions
 *   print.h          all of these as text
 *   verify.h         the verifiers of a store and of a model
 *   store.h          private: how nodes are kept
 *   derive.h         private: what the files that differentiate share */
#ifndef MINIMO_IR_IR_H
#define MINIMO_IR_IR_H

#include "base/map.h"
#include "base/name.h"
#include "base/source.h"
#include "base/text.h"
#include "base/vec.h"
#include "ir/expr.h"
#include "ir/function.h"

/* The place of one scalar in a run's array of values. An array's elements have consecutive slots,
 * the last subscript running fastest. */
typedef uint32_t Slot;
typedef IndexList SlotList;

/* A component that comes and goes (chart.h); 0 for all that is always there. */
typedef uint32_t PartId;

enum {
    VAR_NONE = 0,
    VAR_TIME = 1,
    SLOT_TIME = 0
};

typedef enum {
    VARIABILITY_CONSTANT,
    VARIABILITY_PARAMETER,
    VARIABILITY_DISCRETE,
    VARIABILITY_CONTINUOUS
} Variability;

/* The ordinals of StateSelect. */
typedef enum {
    STATE_NEVER = 1,
    STATE_AVOID,
    STATE_DEFAULT,
    STATE_PREFER,
    STATE_ALWAYS
} StateSelect;

/* Variables of the same shape that a later phase keeps beside a variable. */
typedef enum {
    COMPANION_DER,
    COMPANION_PRE,
    COMPANION_IN_STREAM,
    COMPANION_NOMINAL,
    COMPANION_TANGENT,   /* its share of a directional derivative */
    COMPANION_VARIATION, /* the same for a whole plan, around the loops that use the former */
    COMPANION_COUNT
} Companion;

typedef enum {
    VAR_PROTECTED = 1 << 0, /* itself, or a component around it */
    VAR_HELPER = 1 << 1,    /* made by minimo: in no result, and its name says what it holds */
    VAR_INPUT = 1 << 2,     /* of the top level */
    VAR_OUTPUT = 1 << 3,    /* of the top level */
    VAR_FLOW = 1 << 4,      /* zero where it is not connected from outside its component */
    VAR_STREAM = 1 << 5,    /* carried by `flow` */
    VAR_EVALUATED = 1 << 6, /* a parameter that translation read: its binding is a literal */
    VAR_UNDER_DER = 1 << 7, /* der() of it is written; set by dae/ */
    VAR_IN_CONNECTOR = 1 << 8,
    VAR_OPEN_INPUT = 1 << 9, /* a component's input without a binding: others must supply it */
    VAR_DRIVEN = 1 << 10,  /* discrete, and set by charts or actions, so it needs no equation; dae/
                              adds those that actions assign and no der() names */
    VAR_AWAITED = 1 << 11, /* a parameter of a part that has no value before `new` gives one */
    VAR_TRIGGER = 1 << 12  /* a condition of a when-clause, which fires as that turns true */
} VarFlag;

/* An attribute is EXPR_NONE, a scalar for every element, or an array of the variable's shape.
 * `fixed` and `state_select` are literals; the others may read parameters. */
typedef struct {
    const char *name;        /* in full, without its own subscripts: `load[2].v` */
    const char *description; /* or NULL */
    const char *unit;        /* or NULL */
    Span span;
    ScalarType type;
    Variability variability; /* discrete for every non-Real, and for a Real that a when assigns */
    unsigned flags;
    uint32_t rank;
    const uint32_t *sizes;
    uint32_t size;        /* their product, which may be 0 */
    Slot slot;            /* the first */
    uint32_t depth;       /* how many components lie around it */
    uint32_t start_depth; /* and around the text that gives its start: the outermost wins */
    ExprId binding; /* of a parameter or constant, in its shape; other bindings are equations */
    ExprId start, fixed, nominal, min, max, state_select;
    PartId part;
    Span assigned_at; /* by an action, if any does */
    ExprId whole;     /* the store's own note of expr_variable, once asked for */
    VarId flow;
    VarId companions[COMPANION_COUNT];
    VarId origin; /* of a companion, which is the origin's `role` */
    Companion role;
} Variable;

/* A function's input, output or protected variable, a temporary, or the iterator of a loop. It
 * belongs to whichever function or equation mentions it. An array takes its sizes from the value
 * that is assigned to it. */
typedef struct {
    const char *name;
    ScalarType type;
    uint32_t rank;
} Local;

/* For printing: what whoever writes services calls them. */
typedef struct {
    const char *const *items;
    uint32_t count;
} ServiceNames;

struct Ir {
    Arena *arena;
    Names *strings;
    VEC(Expr) exprs;
    struct ExprTable *table;   /* finds the one copy of each expression */
    VEC(Variable *) variables; /* the declared ones in the order of their declarations */
    IndexList holders;         /* by slot: its variable */
    VEC(Local) locals;
    VEC(Function *) functions;
    uint32_t slot_count;
    ServiceNames service_names;
    struct Memo *memo; /* lent to walks */
    Map derived;       /* the derivatives of functions that have been made */
};

Ir *ir_new(Arena *arena);

/* A store with the same ids that can grow while other threads read `ir`, which must outlive it. */
Ir *ir_copy(Arena *arena, const Ir *ir);

/* Copies `variable` and its sizes, and gives it `size` and its slots. */
VarId ir_add_variable(Ir *ir, const Variable *variable);

/* Made at the first call, and named `der(x)`, `pre(x)` and so on. */
VarId ir_companion(Ir *ir, VarId var, Companion role);

static inline VarId ir_slot_variable(const Ir *ir, Slot slot)
{
    return ir->holders.items[slot];
}

/* One scalar as an expression, and as the modeller's name for it: `x[2,1]`, `der(x[2])`. */
ExprId ir_slot_expr(Ir *ir, Slot slot);
const char *ir_slot_name(Arena *arena, const Ir *ir, Slot slot);

/* The slot of a scalar variable, or of an element with literal subscripts in range; else NO_INDEX.
 */
Slot ir_expr_slot(const Ir *ir, ExprId expr);

/* What `attribute`, of the variable that holds `slot`, says for that element; or EXPR_NONE. */
ExprId ir_attribute_at(Ir *ir, ExprId attribute, Slot slot);

/* A copy that lives as long as the store, and is made once for equal texts. */
const char *ir_intern(Ir *ir, const char *text);

ExprId ir_new_local(Ir *ir, const char *name, ScalarType type, uint32_t rank);

/* An empty function for the caller to fill in; so a function can call itself. */
FunctionId ir_new_function(Ir *ir, const char *name, Span span);

/* By value, since the store moves as it grows. Its operands stay where they are. */
static inline Expr ir_expr(const Ir *ir, ExprId id)
{
    return ir->exprs.items[id];
}

static inline Variable *ir_variable(const Ir *ir, VarId id)
{
    return ir->variables.items[id];
}

static inline Variable *ir_variable_at(const Ir *ir, Slot slot)
{
    return ir_variable(ir, ir_slot_variable(ir, slot));
}

static inline const Local *ir_local(const Ir *ir, ExprId id)
{
    return &ir->locals.items[ir_expr(ir, id).index];
}

static inline Function *ir_function(const Ir *ir, FunctionId id)
{
    return ir->functions.items[id];
}

#endif
