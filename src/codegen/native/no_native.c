/* native.h in a build without the engine. */
#include "codegen/native/native.h"

void native_compile(Arena *arena, Program *program)
{
    (void)arena, (void)program;
}
