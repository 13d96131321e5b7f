/* Gives a target the files that are named, once each: for a debugger, and for the tests. Where
 * libFuzzer is linked, it defines these functions first and this file is left out. */
#include "fuzz.h"
#include "mutate.h"

#include <stdio.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room)
{
    (void)bytes;
    (void)room;
    return size;
}

int main(int count, char **arguments)
{
    Arena *arena = arena_new_root();
    for (int i = 1; i < count; i++) {
        const Source *input = source_read(arena, arguments[i]);
        if (!input) {
            perror(arguments[i]);
            return 2;
        }
        LLVMFuzzerTestOneInput((const uint8_t *)input->text, input->length);
        arena_reset(arena);
    }
    arena_free(arena);
    return 0;
}
