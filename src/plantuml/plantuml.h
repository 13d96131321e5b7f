/* plantuml/: from PlantUML's state diagrams to the skeletons of models.
 * Promises: the text parses. Whatever a label says that is not Modelica stays, as a description or
 *           a comment; only what concerns the look is dropped. A form that a statechart cannot
 *           express is refused by name.
 *
 *   sketch.h    what these files share: start here
 *   lines.c     the lines of a file, without its comments
 *   forms.c     the forms that a line may have
 *   read.c      from lines to states and transitions
 *   states.c    the tree of states, with its marks and regions
 *   label.c     `event [guard] / action` as Modelica
 *   naming.c    identifiers for any words, and the variables that labels use
 *   skeleton.c  the model's text */
#ifndef MINIMO_PLANTUML_PLANTUML_H
#define MINIMO_PLANTUML_PLANTUML_H

#include "parser/parser.h"

/* Adds a model for each diagram in the file. False after errors. */
bool plantuml_import(const Parser *parser, const char *path, Text *text);

#endif
