/* allocate.h: the processor's registers for a routine's, by linear scan (Poletto and Sarkar, 1999).
 * A register has one place from its first mention to its last; where too many are wanted at once,
 * those used least stay in their cells. No register outlasts a call without being saved. */
#ifndef MINIMO_CODEGEN_NATIVE_ALLOCATE_H
#define MINIMO_CODEGEN_NATIVE_ALLOCATE_H

#include "codegen/bytecode.h"

typedef enum {
    BANK_REAL,
    BANK_WORD,
    BANK_COUNT
} Bank;

enum {
    BANK_SIZE = 16,
    IN_MEMORY = BANK_SIZE
};

typedef struct {
    uint32_t first, last; /* instructions */
    float worth;          /* the loads and stores that a register would save */
    uint8_t bank;
    uint8_t place; /* in its bank, or IN_MEMORY */
    bool is_mentioned;
    bool is_shared; /* by a piece that runs on demand, and other code */
} Lifetime;

/* By the register's position. `usable` has a bit for each place that may be given out. */
const Lifetime *allocate_registers(Arena *arena, const Routine *routine,
                                   const unsigned usable[BANK_COUNT]);

#endif
