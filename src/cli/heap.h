/* heap.h: tunes the C library's allocator for this program. The library leaves that to its client.
 */
#ifndef MINIMO_CLI_HEAP_H
#define MINIMO_CLI_HEAP_H

/* Is called once, at the start. Where the system does not support it, nothing changes. */
void heap_prepare(void);

#endif
