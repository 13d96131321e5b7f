/* Linked with the program's own objects, this makes `minimo-starved`. With STARVE='arena 12' or
 * STARVE='system 12' in its environment, that allocation fails. With 0 none does, and a last line
 * on standard error says how many there were. */
#include "scarcity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void tell_count(void)
{
    fprintf(stderr, "%zu\n", scarcity_end());
}

__attribute__((constructor)) static void starve(void)
{
    const char *order = getenv("STARVE");
    const char *number = order ? strchr(order, ' ') : NULL;
    if (!number)
        return;
    size_t nth = strtoul(number, NULL, 10);
    if (nth == 0)
        atexit(tell_count);
    scarcity_begin(strstr(order, "arena") ? SUPPLY_ARENA : SUPPLY_SYSTEM, nth);
}
