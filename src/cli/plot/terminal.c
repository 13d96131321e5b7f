/* Decides how large a figure is in the terminal, and where its lanes and panels go.
 * terminal_panel.c draws them. */
#include "cli/plot/terminal.h"

#include "cli/plot/terminal_panel.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum {
    SIDE_BY_SIDE_WIDTH = 72,
    WIDEST = 140,
    LOWEST = 8, /* the least and the greatest number of rows of a printed panel */
    HIGHEST = 14
};

/* Divides a box into `count` parts from top to bottom, and returns one of them. */
static GridBox slice(GridBox box, int index, int count)
{
    int top = box.height * index / count;
    return (GridBox){box.left, box.top + top, box.width, box.height * (index + 1) / count - top};
}

static void draw_stack(Grid *grid, GridBox box, const Figure *figure)
{
    int stacked = (int)figure_count_stacked(figure);
    int rows = box.height - TERMINAL_AXIS_ROWS;
    int lanes = clamp((int)figure->lanes.count, 0, rows / (stacked ? 3 : 1) / TERMINAL_LANE_ROWS);
    GridBox panels = {box.left, box.top + lanes * TERMINAL_LANE_ROWS, box.width,
                      rows - lanes * TERMINAL_LANE_ROWS};
    int count = clamp(panels.height / TERMINAL_PANEL_ROWS, 0, stacked);

    VEC(TerminalPanel) stack = {0};
    int left = box.left + TERMINAL_MARGIN;
    VEC_EACH (panel, figure->panels) {
        if ((*panel)->kind != PANEL_STACKED || (int)stack.count == count)
            continue;
        GridBox part = slice(panels, (int)stack.count, count);
        VEC_PUSH(grid->arena, stack, terminal_place_panel(grid->arena, figure, *panel, part));
        left = clamp(VEC_LAST(stack).area.left, left, INT_MAX);
    }
    VEC_EACH (placed, stack) {
        placed->area = box_from(placed->area, left);
        terminal_draw_panel(grid, placed);
    }

    GridBox area = box_from((GridBox){box.left, box.top, box.width, rows}, left);
    Scale scale = figure_shared_scale(figure);
    for (int i = 0; i < lanes; i++)
        terminal_draw_lane(
            grid, (GridBox){left, box.top + i * TERMINAL_LANE_ROWS, area.width, TERMINAL_LANE_ROWS},
            &scale, figure->lanes.items[i]);
    terminal_draw_x_axis(grid, area, &scale, &figure->x);
    terminal_draw_marks(grid, area, &scale, figure);
}

static void draw_free(Grid *grid, GridBox box, const Figure *figure, const Panel *panel)
{
    box.height -= TERMINAL_AXIS_ROWS;
    TerminalPanel placed = terminal_place_panel(grid->arena, figure, panel, box);
    terminal_draw_panel(grid, &placed);
    terminal_draw_x_axis(grid, placed.area, &placed.viewport.x, &panel->x);
}

static int count_free(const Figure *figure)
{
    return (int)(figure->panels.count - figure_count_stacked(figure));
}

static void draw_all_free(Grid *grid, GridBox box, const Figure *figure)
{
    int count =
        clamp(box.height / (TERMINAL_PANEL_ROWS + TERMINAL_AXIS_ROWS), 0, count_free(figure));
    int drawn = 0;
    VEC_EACH (panel, figure->panels)
        if ((*panel)->kind != PANEL_STACKED && drawn < count)
            draw_free(grid, slice(box, drawn++, count), figure, *panel);
}

/* These three return the number of rows that is needed if each panel is to have `rows`. */
static int stack_height(const Figure *figure, int rows)
{
    int height =
        (int)figure_count_stacked(figure) * rows + (int)figure->lanes.count * TERMINAL_LANE_ROWS;
    return height > 0 ? height + TERMINAL_AXIS_ROWS : 0;
}

static int free_height(const Figure *figure, int rows)
{
    return count_free(figure) * (2 * rows + TERMINAL_AXIS_ROWS);
}

static int full_height(const Figure *figure, int width, int rows)
{
    int stack = stack_height(figure, rows);
    int rest = free_height(figure, rows);
    return width < SIDE_BY_SIDE_WIDTH ? stack + rest : stack > rest ? stack : rest;
}

void terminal_draw(Grid *grid, GridBox box, const Figure *figure)
{
    if (box.width <= 2 * TERMINAL_MARGIN || box.height < TERMINAL_PANEL_ROWS + TERMINAL_AXIS_ROWS)
        return;
    int stack_rows = stack_height(figure, TERMINAL_PANEL_ROWS);
    int free_rows = free_height(figure, TERMINAL_PANEL_ROWS);
    GridBox stack = box, rest = box;
    if (stack_rows > 0 && free_rows > 0 && box.width >= SIDE_BY_SIDE_WIDTH) {
        stack.width = box.width * 11 / 20;
        rest = box_from(box, box.left + stack.width + 2);
    } else if (stack_rows > 0 && free_rows > 0) {
        int least = TERMINAL_PANEL_ROWS + TERMINAL_AXIS_ROWS;
        int share = box.height * stack_rows / (stack_rows + free_rows);
        stack.height =
            box.height < 2 * least ? box.height : clamp(share, least, box.height - least);
        rest = (GridBox){box.left, box.top + stack.height, box.width, box.height - stack.height};
    }
    if (stack_rows > 0 && stack.height > TERMINAL_AXIS_ROWS)
        draw_stack(grid, stack, figure);
    draw_all_free(grid, rest, figure);
}

void terminal_print(const Figure *figure, int spare_rows)
{
    GridBox window = grid_window(STDOUT_FILENO);
    int width = clamp(window.width, 1, WIDEST);
    int rows = HIGHEST;
    while (rows > LOWEST && full_height(figure, width, rows) > window.height - spare_rows)
        rows--;

    Arena *arena = arena_new(figure->arena);
    int top = figure->title ? 1 : 0;
    int height = full_height(figure, width, rows);
    height = height > 0 && height < LOWEST ? LOWEST : height;
    Grid grid = grid_new(arena, width, top + height);
    grid_write(&grid, grid.box, STYLE_BOLD, figure->title ? figure->title : "");
    terminal_draw(&grid, (GridBox){0, top, width, height}, figure);
    Text text = {.arena = arena};
    for (int row = 0; row < grid.box.height; row++) {
        grid_print_row(&grid, row, &text);
        text_add(&text, "\n");
    }
    fputs(text_string(&text), stdout);
    arena_free(arena);
}
