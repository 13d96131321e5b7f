/* delay_ports.h: opens the delays of a model for a linearisation. */
#ifndef MINIMO_DAE_PREPARE_DELAY_PORTS_H
#define MINIMO_DAE_PREPARE_DELAY_PORTS_H

#include "ir/model.h"

/* `input` and `time` are variables that hold the arguments of one delay(). `offset` is a parameter
 * that is added to its result. */
typedef struct {
    Slot input, time, offset;
    Span span;
} DelayPort;
typedef VEC(DelayPort) DelayPortList;

/* Runs before dae_prepare. It leaves out a delay whose time varies, and one that stands under
 * der(), in an algorithm or in an equation that may be absent. A delay that is bridged passes its
 * input on at once, as it does in a steady state. */
DelayPortList dae_add_delay_ports(Model *model, bool are_bridged);

#endif
