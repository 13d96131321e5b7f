/* Simple queries on the nodes of the syntax tree. */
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

bool ast_is_model_like(AstRestriction restriction)
{
    return restriction == AST_IS_MODEL || restriction == AST_IS_BLOCK ||
           restriction == AST_IS_CLASS;
}

bool ast_path_is(const AstPath *path, const char *name)
{
    return path->parts.count == 1 && name_is(path->parts.items[0].name, name);
}

bool ast_calls(const AstExpr *expr, const char *name)
{
    return expr->kind == AST_CALL && ast_path_is(&expr->call->function, name);
}

Name ast_argument_key(const AstArgument *argument)
{
    return argument && argument->name.parts.count == 1 ? argument->name.parts.items[0].name : NULL;
}

const AstExpr *ast_argument_value(const AstArgument *argument)
{
    return argument && argument->modification ? argument->modification->value : NULL;
}

AstArgumentList ast_argument_members(const AstArgument *argument)
{
    return argument && argument->modification ? argument->modification->arguments
                                              : (AstArgumentList){0};
}

const AstArgument *ast_argument_member(const AstArgument *argument, const char *key)
{
    AstArgumentList members = ast_argument_members(argument);
    VEC_EACH (member, members)
        if (name_is(ast_argument_key(*member), key))
            return *member;
    return NULL;
}
