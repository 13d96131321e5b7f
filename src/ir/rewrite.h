/* rewrite.h: traversals of expressions and statements. Each handles a shared node only once. */
#ifndef MINIMO_IR_REWRITE_H
#define MINIMO_IR_REWRITE_H

#include "ir/ir.h"

/* A Rewriter replaces nodes and rebuilds the expressions above them. Embed it as the first member
 * of a struct that holds what `replace` needs. */
typedef struct Rewriter {
    Ir *ir;
    Arena *scratch;  /* holds `done` */
    unsigned traits; /* a node with none of these traits is left as it is */

    /* Is called for each node before its operands. It returns the node's replacement, or EXPR_NONE
     * to have the node rebuilt from its rewritten operands. If the condition of an IF becomes a
     * literal, only the branch that is taken is rewritten. */
    ExprId (*replace)(struct Rewriter *self, ExprId id);
    Map done; /* the result for each node that has been rewritten */
} Rewriter;

/* Returns the rewritten expression. EXPR_NONE stays EXPR_NONE. */
ExprId rewrite(Rewriter *rewriter, ExprId id);

/* Rebuilds the node from its rewritten operands. `replace` calls this to work bottom-up. */
ExprId rewrite_operands(Rewriter *rewriter, ExprId id);

/* Returns a rewritten copy in the store's arena. Targets are rewritten too, and branches that can
 * no longer be taken are left out. */
StatementList rewrite_statements(Rewriter *rewriter, StatementList statements);

/* Replaces each of the locals in `id` by its value, all simultaneously. The substitution avoids
 * capture, and an iterator that `id` binds shadows a local. It allocates only the new nodes. */
ExprId substitute(Ir *ir, ExprId id, const ExprId *locals, const ExprId *values, uint32_t count);

/* A Visitor is shown each node in preorder. Embed it as the first member of a struct that holds
 * what `enter` needs. It remembers the nodes that it has seen from one call to the next. */
typedef struct Visitor {
    const Ir *ir;
    Arena *scratch;
    unsigned traits;                                /* a node with none of these is skipped */
    bool (*enter)(struct Visitor *self, ExprId id); /* returns whether to visit the operands */
    Map seen;
} Visitor;

void visit(Visitor *visitor, ExprId id);

/* Visits every expression in the statements, including the targets. */
void visit_statements(Visitor *visitor, StatementList statements);

/* Returns whether `part` occurs anywhere in `id`. */
bool expr_contains(Ir *ir, ExprId id, ExprId part);

#endif
