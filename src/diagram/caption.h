/* caption.h: what a statechart's picture says about its states and transitions, as label text. */
#ifndef MINIMO_DIAGRAM_CAPTION_H
#define MINIMO_DIAGRAM_CAPTION_H

#include "instance/states.h"

/* Adds `event [guard] / action`, in whole lines. */
void caption_add_transition(Text *label, const AstTransition *transition);

/* A whole label, with the entry and exit actions below the name. */
const char *caption_of_state(Arena *arena, const StateNode *state, const char *name);

#endif
