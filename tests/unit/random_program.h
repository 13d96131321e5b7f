/* random_program.h: a well-typed program that always ends, and may well fail, from a seed. */
#ifndef MINIMO_TESTS_RANDOM_PROGRAM_H
#define MINIMO_TESTS_RANDOM_PROGRAM_H

#include "workbench.h"

typedef struct {
    Ir *ir;
    FunctionId entry;
    double *values; /* to start from */
} RandomProgram;

RandomProgram random_program(Arena *arena, uint64_t seed);

/* Answers its services. One that stands as a statement changes a variable, and adds to `trace`. */
double random_service(uint32_t service, double operand, double *values, uint64_t *trace);

#endif
