/* diagnose/: recognises a run that is in trouble, and says why in the modeller's terms. It only
 * observes. The solver and the contacts decide what is done about it.
 *
 *   zeno.h   events that chatter or accumulate at a Zeno point
 *   stall.h  an integrator that makes no progress, or too little */
#ifndef MINIMO_RUNTIME_DIAGNOSE_DIAGNOSE_H
#define MINIMO_RUNTIME_DIAGNOSE_DIAGNOSE_H

#include "runtime/diagnose/stall.h"
#include "runtime/diagnose/zeno.h"

#endif
