/* clashes.h: makes sure that no file that a command writes is one that it reads, or another that it
 * writes, under whatever names or links. */
#ifndef MINIMO_CLI_CLASHES_H
#define MINIMO_CLI_CLASHES_H

#include "cli/request.h"

/* Returns false after a message. It changes no file. */
bool clashes_rule_out(const Request *request, mm_reporter *reporter);

#endif
