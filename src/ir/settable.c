#include "ir/settable.h"

#include <stdlib.h>
#include <string.h>

bool settable_is_named(const Variable *variable, bool is_start, const char *name)
{
    size_t length = strlen(variable->name);
    if (strncmp(name, variable->name, length) != 0)
        return false;
    const char *rest = name + length;
    if (*rest == '[' && strchr(rest, ']'))
        rest = strchr(rest, ']') + 1;
    return strcmp(rest, is_start ? ".start" : "") == 0;
}

uint32_t settable_element(const Variable *variable, const char *name)
{
    const char *rest = name + strlen(variable->name);
    if (variable->rank == 0)
        return *rest == '[' ? NO_INDEX : 0;
    uint32_t offset = 0;
    for (uint32_t i = 0; i < variable->rank; i++) {
        if (*rest != (i == 0 ? '[' : ','))
            return NO_INDEX;
        char *end;
        long subscript = strtol(rest + 1, &end, 10);
        if (subscript < 1 || subscript > (long)variable->sizes[i])
            return NO_INDEX;
        offset = offset * variable->sizes[i] + (uint32_t)subscript - 1;
        rest = end + strspn(end, " ");
    }
    return *rest == ']' ? offset : NO_INDEX;
}
