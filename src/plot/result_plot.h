/* result_plot.h: draws results over each other, whether they are in files or in memory. A file is
 * read one row at a time, so it may be larger than the memory.
 * Each function that returns a bool or a pointer returns false or NULL after an error. */
#ifndef MINIMO_PLOT_RESULT_PLOT_H
#define MINIMO_PLOT_RESULT_PLOT_H

#include "plot/recording.h"
#include "results/results.h"

typedef struct ResultPlot ResultPlot;

/* If there will be several results, each curve is labelled with the result that it comes from. */
ResultPlot *result_plot_new(Arena *arena, bool has_several, Diags *diags);

bool result_plot_add_file(ResultPlot *plot, const char *path);

/* The plot keeps the result, which must have a row. */
void result_plot_add(ResultPlot *plot, const Result *result);

/* Draws only the times from `begin` to `end`, each of which may be infinite. */
void result_plot_limit(ResultPlot *plot, double begin, double end);

/* Chooses the curves, and reads all rows. The two lists are those of recording_add_signals and
 * recording_add_paths. If both are empty, the first few columns are drawn. */
Recording *result_plot_record(ResultPlot *plot, const char *const *patterns,
                              const char *const *pairs);

#endif
