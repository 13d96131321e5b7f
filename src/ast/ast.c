#include "ast/ast.h"

#define AS_SPELLING(name, spelling) (spelling),

const char *ast_operator_spelling(AstOperator op)
{
    static const char *const spellings[] = {AST_OPERATOR_TABLE(AS_SPELLING)};
    return spellings[op];
}

const char *ast_restriction_spelling(AstRestriction restriction)
{
    static const char *const spellings[] = {AST_RESTRICTION_TABLE(AS_SPELLING)};
    return spellings[restriction];
}
