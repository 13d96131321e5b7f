/* A panel's frame, grid, ticks and labels. */
#include "cli/plot/page_parts.h"

static const char *typeset(Page *page, const char *number)
{
    Text text = {.arena = page->arena};
    for (; *number; number++)
        text_add_bytes(&text, *number == '-' ? "−" : number, *number == '-' ? sizeof "−" - 1 : 1);
    return text_string(&text);
}

double axes_widest_label(Page *page, Ticks ticks)
{
    double widest = 0;
    VEC_EACH (tick, ticks)
        if (tick->label)
            widest =
                fmax(widest, canvas_text_width(page->canvas, SMALL, typeset(page, tick->label)));
    return widest;
}

Ticks axes_x_ticks(Page *page, const Scale *scale, Rectangle area)
{
    Ticks ticks = scale_ticks(page->arena, scale, area.width / 40);
    double room = axes_widest_label(page, ticks) + LINE;
    return room > 40 ? scale_ticks(page->arena, scale, area.width / room) : ticks;
}

Ticks axes_y_ticks(Page *page, const Scale *scale, Rectangle area)
{
    return scale_ticks(page->arena, scale, fmin(area.height / 17, 10));
}

static Pen grid_pen(const Tick *tick)
{
    return (Pen){tick->label ? 0xDDDDDD : 0xF0F0F0, 0.5, 0};
}

void axes_draw_x_grid(Page *page, Rectangle area, Ticks ticks)
{
    VEC_EACH (tick, ticks) {
        Point foot = page_place(area, (Point){tick->share, 0});
        page_rule(page, foot, (Point){foot.x, area.top}, grid_pen(tick));
        page_rule(page, foot, (Point){foot.x, foot.y + (tick->label ? TICK : TICK / 2)}, FRAME);
    }
}

void axes_label_x(Page *page, Rectangle area, Ticks ticks, const Axis *axis)
{
    double y = page->bottom + TICK + LINE / 2;
    VEC_EACH (tick, ticks)
        if (tick->label)
            canvas_text(page->canvas, SMALL, (Point){area.left + tick->share * area.width, y}, 0.5,
                        typeset(page, tick->label));
    page_write_within(page, TEXT, (Point){area.left + area.width / 2, y + LINE}, 0.5, area.width,
                      axis_label(page->arena, axis));
    page->bottom = y + 1.5 * LINE;
}

void axes_draw_y(Page *page, Rectangle area, Ticks ticks, const Axis *axis)
{
    VEC_EACH (tick, ticks) {
        Point foot = page_place(area, (Point){0, tick->share});
        page_rule(page, foot, (Point){area.left + area.width, foot.y}, grid_pen(tick));
        page_rule(page, foot, (Point){foot.x - (tick->label ? TICK : TICK / 2), foot.y}, FRAME);
        if (tick->label)
            canvas_text(page->canvas, SMALL, (Point){foot.x - 2 * TICK, foot.y}, 1,
                        typeset(page, tick->label));
    }
    page_write_within(page, (Font){BLACK, TEXT.size, false, true},
                      (Point){BORDER + LINE / 3, area.top + area.height / 2}, 0.5,
                      area.height + LINE, axis_label(page->arena, axis));
}

void axes_draw_frame(Page *page, Rectangle area)
{
    static const Point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (size_t i = 1; i < COUNT_OF(corners); i++)
        canvas_line(page->canvas, page_place(area, corners[i - 1]), page_place(area, corners[i]));
    canvas_stroke(page->canvas, FRAME);
}
