/* Replaces the native engine in a build without it, so that the VM runs every program. */
#include "codegen/native/native.h"

void native_compile(Arena *arena, Program *program, IndexList functions)
{
    (void)arena, (void)program, (void)functions;
}
