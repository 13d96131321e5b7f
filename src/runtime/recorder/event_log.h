/* event_log.h: completes the event log. When-clauses, charts, contacts and inputs write their own
 * entries. Any other event is listed by its causes. */
#ifndef MINIMO_RUNTIME_RECORDER_EVENT_LOG_H
#define MINIMO_RUNTIME_RECORDER_EVENT_LOG_H

#include "runtime/instance/instance.h"

/* Is called for an event that has changed something, before model_end_event. */
void event_log_add_causes(ModelInstance *model);

#endif
