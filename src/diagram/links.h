/* links.h: which members of a model are linked by its connects, equations, modifiers and actions.
 * Only the model's own level is seen: a name stands for the member that its first part names. */
#ifndef MINIMO_DIAGRAM_LINKS_H
#define MINIMO_DIAGRAM_LINKS_H

#include "browse/member.h"

typedef enum {
    LINK_CONNECTOR, /* a connect of connectors that have no direction */
    LINK_EQUATION,  /* an equation that mentions both ends */
    LINK_SIGNAL,    /* a connect or equation that feeds an input or output, from `from` to `to` */
    LINK_MIXED      /* more than one of these between the same members */
} LinkKind;

typedef struct {
    uint32_t member;  /* its place among the components */
    const char *port; /* what follows its name, or "" */
} End;

typedef struct {
    LinkKind kind;
    End from, to;
    bool by_action; /* so it does not hold all the time */
} Link;

typedef VEC(Link) LinkList;
typedef VEC(Member) MemberList;

/* `members` are the model's components, as read. No link is LINK_MIXED yet, and some may repeat. */
LinkList links_find(const Browser *browser, const Contents *model, MemberList members);

#endif
