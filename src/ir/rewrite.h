/* rewrite.h: walks over expressions and statements. Each visits a shared node once. */
#ifndef MINIMO_IR_REWRITE_H
#define MINIMO_IR_REWRITE_H

#include "ir/ir.h"

/* Embed it as the first member of a struct that holds what `replace` needs. */
typedef struct Rewriter {
    Ir *ir;
    Arena *scratch;  /* for the memory of what has been rewritten */
    unsigned traits; /* nodes with none of these stay as they are */

    /* Sees each node before its operands. Returns what takes its place, or EXPR_NONE to have it
     * rebuilt over its rewritten operands. Of an IF whose condition becomes a literal, only the
     * branch taken is seen. */
    ExprId (*replace)(struct Rewriter *self, ExprId id);
    Map done;
} Rewriter;

/* EXPR_NONE gives EXPR_NONE. */
ExprId rewrite(Rewriter *rewriter, ExprId id);

/* The node over its rewritten operands: for `replace` to look at a node after them. */
ExprId rewrite_operands(Rewriter *rewriter, ExprId id);

/* A copy in the store's arena, targets rewritten too, without the branches that fold away. */
StatementList rewrite_statements(Rewriter *rewriter, StatementList statements);

/* `id` with each of the locals replaced by its value, all at once. An iterator hides a local and
 * never captures a value. Allocates only new nodes. */
ExprId substitute(Ir *ir, ExprId id, const ExprId *locals, const ExprId *values, uint32_t count);

/* Embed it likewise. It remembers what it has seen from one call to the next. */
typedef struct Visitor {
    const Ir *ir;
    Arena *scratch;
    unsigned traits;                                /* nodes with none of these are passed by */
    bool (*enter)(struct Visitor *self, ExprId id); /* false keeps the walk out of its operands */
    Map seen;
} Visitor;

void visit(Visitor *visitor, ExprId id);

/* Every expression in the statements, targets included. */
void visit_statements(Visitor *visitor, StatementList statements);

/* Whether `part` is anywhere in `id`. */
bool expr_contains(Ir *ir, ExprId id, ExprId part);

#endif
