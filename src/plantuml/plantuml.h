/* plantuml/: turns PlantUML state diagrams into skeletons of models.
 *
 * Promises: the text that it writes parses. Whatever a label says that is not Modelica is kept as a
 *           description or a comment, and only styling is dropped. A construct that a statechart
 *           cannot express is refused by name.
 *
 *   puml.h      the data structures that these files share: start here
 *   lines.c     splits a file into lines, and recognises the form of each
 *   read.c      builds states and transitions from the lines
 *   states.c    builds the tree of states, and resolves pseudostates and regions
 *   label.c     translates `event [guard] / action` into Modelica
 *   naming.c    makes identifiers from any text, and records the variables that labels use
 *   skeleton.c  prints the model */
#ifndef MINIMO_PLANTUML_PLANTUML_H
#define MINIMO_PLANTUML_PLANTUML_H

#include "parser/parser.h"

/* Appends one model to `text` for each diagram in the file. Returns false after errors. */
bool plantuml_import(const Parser *parser, const char *path, Text *text);

#endif
