/* diagram/: three UML views of a class, each as a graph in Graphviz's DOT language.
 * Promises: as browse/, nothing is evaluated. So an array is one box, and a conditional component
 *           is drawn with its condition. The user's text stays text.
 * Not here: layout and pictures (cli/).
 *
 *   dot.h         labels, and the look that the views share
 *   classes.c     the class view: attributes, inheritance, composition
 *   links.h       which members of a model its text links, and how
 *   components.c  the component view of those links
 *   caption.h     the words on states and transitions
 *   charts.c      the statechart view */
#ifndef MINIMO_DIAGRAM_DIAGRAM_H
#define MINIMO_DIAGRAM_DIAGRAM_H

#include "browse/browse.h"

/* After an error the text is of no use. */
void diagram_classes(const Browser *browser, Instance *class, Text *dot);
void diagram_components(const Browser *browser, Instance *class, Text *dot);
void diagram_charts(const Browser *browser, Instance *class, Text *dot);

#endif
