/* repair.h: explains a syntax error, and mends the tokens so that parsing can go on. */
#ifndef MINIMO_PARSER_REPAIR_H
#define MINIMO_PARSER_REPAIR_H

#include "parser/attempt.h"

/* Reports why `refused` was. True where `input` has been mended well enough that a further error
 * would be a fault of its own. The new tokens live in the parser's arena. */
bool repair(const Parser *parser, Input *input, const Token *refused);

#endif
