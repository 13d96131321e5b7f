/* overlay.h: the figure of --plot: a panel for each signal, and in it a curve for each run. */
#ifndef MINIMO_CLI_STUDY_OVERLAY_H
#define MINIMO_CLI_STUDY_OVERLAY_H

#include "cli/plot/show.h"
#include "cli/study/study.h"

typedef struct {
    FigureFile *picture; /* NULL without --plot; then nothing is drawn */
    Figure figure;
    IndexList columns; /* by panel */
} Overlay;

/* Between study_translate and study_prepare. Draws the signals of --y, else those that the study
 * records so far. False after a message. */
bool overlay_start(Overlay *overlay, Study *study);

/* `label` may be NULL. */
void overlay_add_run(Overlay *overlay, const Outcome *outcome, const char *label, Stroke stroke);

/* As dots in the panel of that column, if there is one. */
void overlay_add_points(Overlay *overlay, uint32_t column, Waveform points, const char *label);

/* False after a message. */
bool overlay_write(const Overlay *overlay);

#endif
