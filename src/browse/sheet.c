#include "browse/sheet.h"

enum {
    GAP = 2,
    WIDEST = 38 /* a longer cell pushes on its own row, and leaves the others alone */
};

static size_t width_of(const char *cell)
{
    size_t width = 0;
    for (; cell && *cell; cell++)
        width += ((unsigned char)*cell & 0xC0) != 0x80;
    return width;
}

static void print_row(Text *text, const SheetRow *row, const size_t *widths)
{
    size_t written = 0;
    size_t begin = GAP;
    for (size_t i = 0; i < SHEET_COLUMNS; i++) {
        size_t width = width_of(row->cells[i]);
        if (width) {
            size_t gap = begin > written + GAP ? begin - written : GAP;
            text_addf(text, "%*s%s", (int)gap, "", row->cells[i]);
            written += gap + width;
        }
        begin += widths[i] ? widths[i] + GAP : 0;
    }
    text_add(text, "\n");
}

void sheet_print(Text *text, Sheet sheet)
{
    size_t widths[SHEET_COLUMNS] = {0};
    VEC_EACH (row, sheet)
        for (size_t i = 0; i < SHEET_COLUMNS; i++) {
            size_t width = width_of(row->cells[i]);
            if (width > widths[i] && width <= WIDEST)
                widths[i] = width;
        }
    VEC_EACH (row, sheet)
        print_row(text, row, widths);
}
