/* Sends a figure to the file of --plot, or to the terminal. */
#include "cli/plot/show.h"

#include "cli/messages.h"
#include "cli/output.h"
#include "cli/plot/terminal.h"
#include "plot/picture.h"

struct FigureFile {
    const char *path;
    Call call;
    Picture *picture;
    Stream stream; /* cairo may still write to it when the picture is freed */
};

FigureFile *figure_file_new(Arena *arena, const char *path, mm_reporter *reporter)
{
    FigureFile *file = ARENA_NEW(arena, FigureFile);
    *file = (FigureFile){.path = path, .call = call_start(arena, reporter)};
    file->picture = picture_new(arena, path, &file->call.diags);
    call_report(&file->call);
    return file->picture && output_check_writable(path, reporter) ? file : NULL;
}

bool figure_file_write(FigureFile *file, const Figure *figure)
{
    Stream *stream = &file->stream;
    if (!output_open(stream, file->path, NULL, file->call.reporter))
        return false;
    bool is_drawn = picture_write(file->picture, figure, stream, &file->call.diags);
    if (!output_close(stream, file->call.reporter))
        return false;
    call_report(&file->call);
    return is_drawn;
}

bool show_recording(Recording *recording, FigureFile *file, int spare_rows, mm_reporter *reporter)
{
    recording_finish(recording);
    Figure figure = recording_figure(recording, recording->figure.arena);
    if (!file)
        terminal_print(&figure, spare_rows);
    else if (!figure_file_write(file, &figure))
        return false;
    if (recording->has_left_out)
        advise(reporter, MM_NOTE, "the figure has only the first signals; choose others with --y");
    return true;
}
