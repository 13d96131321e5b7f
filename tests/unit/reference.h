/* reference.h: the meaning of the ir as a walk of the tree, with no sharing and no cleverness.
 * It has no patience, strings or external functions. */
#ifndef MINIMO_TESTS_REFERENCE_H
#define MINIMO_TESTS_REFERENCE_H

#include "codegen/codegen.h"

typedef struct {
    Arena *arena;
    const Ir *ir;
    double *values;
    double (*serve)(uint32_t service, double operand, double *values, uint64_t *trace);
    uint64_t trace;

    bool has_failed;
    FaultKind fault;
    ExprId culprit;

    struct Datum *locals;
    jmp_buf failure;
} Walk;

void walk_entry(Walk *walk, FunctionId entry);

#endif
