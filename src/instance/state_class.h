/* state_class.h: the classes of states, which have names apart from all others. NULL follows a
 * reported error. */
#ifndef MINIMO_INSTANCE_STATE_CLASS_H
#define MINIMO_INSTANCE_STATE_CLASS_H

#include "instance/node.h"

typedef struct StateClass {
    ScopedChart text; /* without a chart for `State` itself */
    const struct StateClass *enclosing;
} StateClass;

typedef struct {
    Tree *tree;
    VEC(const AstState *) extending; /* the classes whose base is being looked up */
} StateLookup;

const StateClass *state_class_new(Tree *tree, const AstState *text, Scope *scope,
                                  const StateClass *enclosing);

/* A name as it is used within `around`, which is NULL at the top of a chart. */
const StateClass *state_class_find(StateLookup *lookup, const StateClass *around, Scope *scope,
                                   const AstPath *path);
const StateClass *state_class_base(StateLookup *lookup, const StateClass *class);

/* Reports that it inherits from itself, and gives false. */
bool state_class_report_circle(Tree *tree, const AstState *class);

#endif
