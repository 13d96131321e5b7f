/* mutate.h: changes a model so that it still parses. Changed bytes hardly ever get that far. */
#ifndef MINIMO_TESTS_MUTATE_H
#define MINIMO_TESTS_MUTATE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Bytes;

/* Replaces one piece of the host by something of the same kind, made of pieces of both. `result`
 * may be where the host is. Returns its size; 0 where no change was found that fits into `room`. */
size_t mutate(Bytes host, Bytes donor, uint8_t *result, size_t room, unsigned seed);

/* What libFuzzer calls, where a target defines them, and its own change of bytes. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *host, size_t host_size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *result, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

#endif
