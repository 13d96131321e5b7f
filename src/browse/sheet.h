/* sheet.h: indented rows of text, in columns that line up. */
#ifndef MINIMO_BROWSE_SHEET_H
#define MINIMO_BROWSE_SHEET_H

#include "base/text.h"
#include "base/vec.h"

enum {
    SHEET_COLUMNS = 5
};

typedef struct {
    const char *cells[SHEET_COLUMNS]; /* NULL is empty */
} SheetRow;

typedef VEC(SheetRow) Sheet;

void sheet_print(Text *text, Sheet sheet);

#endif
