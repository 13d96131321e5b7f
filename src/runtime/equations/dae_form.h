/* dae_form.h: the plan's DAE form, as an integrator evaluates it. */
#ifndef MINIMO_RUNTIME_EQUATIONS_DAE_FORM_H
#define MINIMO_RUNTIME_EQUATIONS_DAE_FORM_H

#include "runtime/equations/equations.h"

/* It belongs to the active mode, and is NULL if that has none. */
DaeForm *dae_form_new(Equations *eq);

#endif
