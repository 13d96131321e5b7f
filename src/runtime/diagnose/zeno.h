/* zeno.h: detects events that chatter, or that accumulate at a Zeno point. */
#ifndef MINIMO_RUNTIME_DIAGNOSE_ZENO_H
#define MINIMO_RUNTIME_DIAGNOSE_ZENO_H

#include "runtime/events/zero_crossings.h"

typedef struct ZenoDetector ZenoDetector;

typedef enum {
    ZENO_NONE,
    ZENO_CHATTERING,   /* a relation changes back and forth, and no state jumps */
    ZENO_IMPACTS,      /* it does so with jumps of the states */
    ZENO_ACCUMULATION, /* its events come ever faster, and its function's swings vanish */
    ZENO_TIME_EVENTS   /* very many events come in next to no time, and no relation causes them */
} ZenoKind;

typedef struct {
    ZenoKind kind;
    uint32_t crossing;      /* the one to blame, for all kinds but time events */
    bool begins_to_chatter; /* some relation has done so a few times, which is no failure yet */
} ZenoFinding;

ZenoDetector *zeno_new(ZeroCrossings *crossings);
void zeno_archive(ZenoDetector *zeno, Archive *archive);

/* Counts the event in progress, before crossings_resume. */
ZenoFinding zeno_count_event(ZenoDetector *zeno, bool has_reinit);

/* Events from outside the model are no Zeno point, however many come at one instant. */
void zeno_forget_burst(ZenoDetector *zeno);

/* Is true now and then while a relation changes again and again, and its function hardly leaves
 * zero. That is the moment to try sliding. */
bool zeno_may_chatter(const ZenoDetector *zeno, uint32_t crossing);

/* Whether the events of `other` come ever faster, and one came during the last cycle of `own`. */
bool zeno_accumulates_beside(const ZenoDetector *zeno, uint32_t other, uint32_t own);

#endif
