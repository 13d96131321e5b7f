/* Stands in for graphviz.c in a build without Graphviz, and refuses every picture. */
#include "cli/diagram/graphviz.h"

#include "cli/messages.h"

bool graphviz_draw(const char *dot, const char *format, Text *picture, mm_reporter *reporter)
{
    (void)dot;
    (void)picture;
    return complain(reporter,
                    "write a .dot file; or sudo apt install libgraphviz-dev, then configure again",
                    "cannot draw a .%s file: this minimo was built without Graphviz", format);
}
