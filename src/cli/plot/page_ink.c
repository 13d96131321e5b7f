/* Lines, colours and text on a page. */
#include "cli/plot/page_parts.h"

/* Those of Okabe and Ito, which the colour-blind can tell apart, with a violet for the yellow. */
static const uint32_t colours[FIGURE_COLOURS] = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                                 0xE69F00, 0x56B4E9, 0x6A3D9A, 0x444444};

Point page_place(Rectangle area, Point share)
{
    return (Point){area.left + share.x * area.width, area.top + (1 - share.y) * area.height};
}

void page_rule(Page *page, Point from, Point to, Pen pen)
{
    canvas_line(page->canvas, from, to);
    canvas_stroke(page->canvas, pen);
}

uint32_t series_tint(const Series *series, double strength)
{
    uint32_t mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        uint32_t channel = colours[series->colour % FIGURE_COLOURS] >> shift & 0xFF;
        mixed |= (uint32_t)(255 - strength * (255 - channel)) << shift;
    }
    return mixed;
}

Pen series_pen(const Series *series)
{
    bool is_dashed = series->stroke == STROKE_DASHES || series->colour / FIGURE_COLOURS == 1;
    return (Pen){series_tint(series, 1), 1.2, is_dashed ? 3.5 : 0};
}

void page_write_within(Page *page, Font font, Point at, double anchor, double room,
                       const char *text)
{
    font.size *= fmax(0.5, fmin(1, room / canvas_text_width(page->canvas, font, text)));
    canvas_text(page->canvas, font, at, anchor, text);
}
