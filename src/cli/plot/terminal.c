#include "cli/plot/terminal.h"

#include "cli/plot/terminal_panel.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum {
    SIDE_BY_SIDE_WIDTH = 72,
    WIDEST = 140,
    LOWEST = 8, /* rows of a printed panel */
    HIGHEST = 14
};

/* The part of a box that falls to one of several. */
static Box slice(Box box, int index, int count)
{
    int top = box.height * index / count;
    return (Box){box.left, box.top + top, box.width, box.height * (index + 1) / count - top};
}

static void draw_stack(Grid *grid, Box box, const Figure *figure)
{
    int stacked = (int)figure_count_stacked(figure);
    int rows = box.height - SKETCH_AXIS_ROWS;
    int lanes = clamp((int)figure->lanes.count, 0, rows / (stacked ? 3 : 1) / SKETCH_LANE_ROWS);
    Box panels = {box.left, box.top + lanes * SKETCH_LANE_ROWS, box.width,
                  rows - lanes * SKETCH_LANE_ROWS};
    int count = clamp(panels.height / SKETCH_PANEL_ROWS, 0, stacked);

    VEC(Sketch) sketches = {0};
    int left = box.left + SKETCH_MARGIN;
    VEC_EACH (panel, figure->panels) {
        if ((*panel)->kind != PANEL_STACKED || (int)sketches.count == count)
            continue;
        Box part = slice(panels, (int)sketches.count, count);
        VEC_PUSH(grid->arena, sketches, sketch_plan(grid->arena, figure, *panel, part));
        left = clamp(VEC_LAST(sketches).area.left, left, INT_MAX);
    }
    VEC_EACH (sketch, sketches) {
        sketch->area = box_from(sketch->area, left);
        sketch_draw(grid, sketch);
    }

    Box area = box_from((Box){box.left, box.top, box.width, rows}, left);
    Scale scale = figure_shared_scale(figure);
    for (int i = 0; i < lanes; i++)
        sketch_lane(grid, (Box){left, box.top + i * SKETCH_LANE_ROWS, area.width, SKETCH_LANE_ROWS},
                    &scale, figure->lanes.items[i]);
    sketch_x_axis(grid, area, &scale, &figure->x);
    sketch_marks(grid, area, &scale, figure);
}

static void draw_free(Grid *grid, Box box, const Figure *figure, const Panel *panel)
{
    box.height -= SKETCH_AXIS_ROWS;
    Sketch sketch = sketch_plan(grid->arena, figure, panel, box);
    sketch_draw(grid, &sketch);
    sketch_x_axis(grid, sketch.area, &sketch.viewport.x, &panel->x);
}

static int count_free(const Figure *figure)
{
    return (int)(figure->panels.count - figure_count_stacked(figure));
}

static void draw_all_free(Grid *grid, Box box, const Figure *figure)
{
    int count = clamp(box.height / (SKETCH_PANEL_ROWS + SKETCH_AXIS_ROWS), 0, count_free(figure));
    int drawn = 0;
    VEC_EACH (panel, figure->panels)
        if ((*panel)->kind != PANEL_STACKED && drawn < count)
            draw_free(grid, slice(box, drawn++, count), figure, *panel);
}

/* The rows that each part asks for, if a panel is to have `rows`. */
static int stack_height(const Figure *figure, int rows)
{
    int height =
        (int)figure_count_stacked(figure) * rows + (int)figure->lanes.count * SKETCH_LANE_ROWS;
    return height > 0 ? height + SKETCH_AXIS_ROWS : 0;
}

static int free_height(const Figure *figure, int rows)
{
    return count_free(figure) * (2 * rows + SKETCH_AXIS_ROWS);
}

static int full_height(const Figure *figure, int width, int rows)
{
    int stack = stack_height(figure, rows);
    int rest = free_height(figure, rows);
    return width < SIDE_BY_SIDE_WIDTH ? stack + rest : stack > rest ? stack : rest;
}

void terminal_draw(Grid *grid, Box box, const Figure *figure)
{
    if (box.width <= 2 * SKETCH_MARGIN || box.height < SKETCH_PANEL_ROWS + SKETCH_AXIS_ROWS)
        return;
    int stack_rows = stack_height(figure, SKETCH_PANEL_ROWS);
    int free_rows = free_height(figure, SKETCH_PANEL_ROWS);
    Box stack = box, rest = box;
    if (stack_rows > 0 && free_rows > 0 && box.width >= SIDE_BY_SIDE_WIDTH) {
        stack.width = box.width * 11 / 20;
        rest = box_from(box, box.left + stack.width + 2);
    } else if (stack_rows > 0 && free_rows > 0) {
        int least = SKETCH_PANEL_ROWS + SKETCH_AXIS_ROWS;
        int share = box.height * stack_rows / (stack_rows + free_rows);
        stack.height =
            box.height < 2 * least ? box.height : clamp(share, least, box.height - least);
        rest = (Box){box.left, box.top + stack.height, box.width, box.height - stack.height};
    }
    if (stack_rows > 0 && stack.height > SKETCH_AXIS_ROWS)
        draw_stack(grid, stack, figure);
    draw_all_free(grid, rest, figure);
}

void terminal_print(const Figure *figure, int spare_rows)
{
    Box window = grid_window(STDOUT_FILENO);
    int width = clamp(window.width, 1, WIDEST);
    int rows = HIGHEST;
    while (rows > LOWEST && full_height(figure, width, rows) > window.height - spare_rows)
        rows--;

    Arena *arena = arena_new(figure->arena);
    int top = figure->title ? 1 : 0;
    int height = full_height(figure, width, rows);
    height = height > 0 && height < LOWEST ? LOWEST : height;
    Grid grid = grid_new(arena, width, top + height);
    grid_write(&grid, grid.box, INK_BOLD, figure->title ? figure->title : "");
    terminal_draw(&grid, (Box){0, top, width, height}, figure);
    Text text = {.arena = arena};
    for (int row = 0; row < grid.box.height; row++) {
        grid_print_row(&grid, row, &text);
        text_add(&text, "\n");
    }
    fputs(text_string(&text), stdout);
    arena_free(arena);
}
