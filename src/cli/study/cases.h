/* cases.h: the file of --cases, which has a row for each run. */
#ifndef MINIMO_CLI_STUDY_CASES_H
#define MINIMO_CLI_STUDY_CASES_H

#include "cli/study/design.h"
#include "cli/study/study.h"

/* A column of words sets nothing. It labels the cases in the result. */
typedef struct {
    const char *name;
    uint32_t column;
    VEC(const char *) words; /* by row */
} CaseLabel;

typedef VEC(CaseLabel) CaseLabels;

/* A zeroed one stands for no file. */
typedef struct {
    Call call; /* collects the errors in the table */
    CsvTable *table;
    FactorList factors; /* have only their names until the rows are read */
    IndexList columns;  /* by factor */
    CaseLabels labels;
} CasesFile;

/* Reads the header. Returns false after a message. */
bool cases_open(CasesFile *file, const StudyCommand *command, const char *path);

/* Reads the rows into the first factors of `wanted`, in the units of the model. */
mm_status cases_read(CasesFile *file, StudyCommand *command, mm_study_options *wanted);

/* Warns of a label that has the name of a variable, since it was probably meant to set that. */
void cases_check_labels(const CasesFile *file, const StudyCommand *command);

#endif
