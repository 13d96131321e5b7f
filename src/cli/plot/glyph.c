/* Decodes characters and finds their widths, with the C library. */
#include "cli/plot/glyph.h"

#include <locale.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

Glyph glyph_next(const char **text)
{
    /* The locale is loaded only when it is needed, since that would slow the start of every run. */
    if ((unsigned char)**text > 0x7F && MB_CUR_MAX == 1)
        setlocale(LC_CTYPE, "C.UTF-8");

    Glyph glyph = {0};
    wchar_t character = 0;
    size_t length = mbrtowc(&character, *text, sizeof glyph.bytes - 1, &(mbstate_t){0});
    bool is_valid = length < sizeof glyph.bytes;
    int width = is_valid ? wcwidth(character) : -1;
    if (width < 0) {
        glyph = (Glyph){"?", 1};
    } else {
        memcpy(glyph.bytes, *text, length);
        glyph.width = (unsigned char)width;
    }
    *text += is_valid ? length : 1;
    return glyph;
}

int glyph_width_of(const char *text)
{
    int width = 0;
    while (*text)
        width += glyph_next(&text).width;
    return width;
}
