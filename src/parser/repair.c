#include "parser/repair.h"

bool repair(const Parser *parser, Input *input, const Token *refused)
{
    diag_error(parser->diags, token_span(input->source, refused), "'%.*s' is not expected here",
               (int)refused->length, refused->text);
    return false;
}
