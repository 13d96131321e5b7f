/* inputs.h: the table of --input, whose columns drive the top-level inputs of the model. */
#ifndef MINIMO_CLI_SIMULATE_INPUTS_H
#define MINIMO_CLI_SIMULATE_INPUTS_H

#include "cli/options.h"
#include "results/csv_table.h"

/* A column that drives an input of the model. */
typedef struct {
    uint32_t column;
    mm_handle handle;
    const mm_variable *variable;
} DrivenInput;

typedef struct {
    const SimulateOptions *options;
    mm_reporter *reporter;
    Call call;          /* collects the errors in the table */
    CsvTable *table;    /* or NULL */
    const char **names; /* by column, for mm_model_options.tabled_inputs */
    VEC(DrivenInput) driven;
    VEC(double) cells;
} Inputs;

/* Translates the model for the table, if the request has one, and then reads the columns that the
 * model has a use for. On failure, *model is NULL. */
mm_status inputs_translate(Inputs *inputs, const SimulateOptions *options, mm_reporter *reporter,
                           mm_model **model);

/* Gives the table, if there is one, to a run that has not started. */
void inputs_give(const Inputs *inputs, mm_run *run);

#endif
