/* findings.h: all that `linearize` finds out, and the forms in which it is told. */
#ifndef MINIMO_CLI_LINEAR_FINDINGS_H
#define MINIMO_CLI_LINEAR_FINDINGS_H

#include "api/jacobian.h"
#include "cli/linear/margins.h"
#include "cli/output.h"

typedef struct {
    const char *from, *to;
    System system;
    Transfer transfer;
} Channel;

typedef struct {
    Arena *arena;
    Linearization model;
    System system;
    Roots eigenvalues;
    VEC(Channel) channels;

    const char *loop; /* where it was opened; NULL if none was, and then the rest is void */
    Transfer loop_transfer;
    Margins margins;
    bool is_stable; /* the loop, when it is closed */
} Findings;

void findings_print(const Findings *findings);
void findings_write_json(const Findings *findings, Stream *output);
void findings_write_mat(const Findings *findings, Stream *output);

#endif
