/* tick_records.h: the past of each delay() and spatialDistribution() in a clocked equation. An
 * input is recorded at the ticks, and is a straight line between them, which is continued beyond
 * the last. */
#ifndef MINIMO_RUNTIME_EVENTS_TICK_RECORDS_H
#define MINIMO_RUNTIME_EVENTS_TICK_RECORDS_H

#include "runtime/equations/archive.h"

typedef struct TickRecords TickRecords;

TickRecords *tick_records_new(Equations *eq);
void tick_records_archive(TickRecords *records, Archive *archive);

/* Carries out SERVICE_TICK_RECORD. */
double tick_records_serve(TickRecords *records, const double *operands);

#endif
