/* build_expr.h: private to this folder. The depth of a node, given that of its other children. */
#ifndef MINIMO_AST_BUILD_EXPR_H
#define MINIMO_AST_BUILD_EXPR_H

#include "ast/build.h"

/* Returns the greater of `depth` and the depth of `expr`, which may be NULL. */
uint32_t ast_max_depth(uint32_t depth, const AstExpr *expr);

uint32_t ast_iterators_depth(AstIteratorList iterators);

#endif
