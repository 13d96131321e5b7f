/* clashes.h: no file that a command writes may be one that it reads, or another that it writes,
 * under whatever names or links. */
#ifndef MINIMO_CLI_CLASHES_H
#define MINIMO_CLI_CLASHES_H

#include "cli/request.h"

/* False after a message. Touches no file. */
bool clashes_rule_out(const Request *request, mm_reporter *reporter);

#endif
