/* cli/test/: the command `test`, which runs every experiment of a package.
 *
 *   command.c     chooses the experiments, and prints their outcomes: start here
 *   workers.c     runs each in a process and a folder of its own, under the time limit
 *   experiment.c  what such a process does: it simulates, and records or compares the result
 *   junit.c       writes the outcomes as JUnit XML */
#ifndef MINIMO_CLI_TEST_TEST_H
#define MINIMO_CLI_TEST_TEST_H

#include "cli/options.h"
#include "results/stream.h"

/* The process of an experiment ends with one of these, up to VERDICT_NOT_RUN, as its exit status.
 * They are far from what a model's C code is likely to give to exit(). */
typedef enum {
    VERDICT_PASSED = 100,
    VERDICT_NOT_TRANSLATED,
    VERDICT_UNSUPPORTED,
    VERDICT_RUN_FAILED,
    VERDICT_DIFFERS,
    VERDICT_NO_REFERENCE,
    VERDICT_NOT_RUN,
    VERDICT_TIMED_OUT,
    VERDICT_CRASHED
} Verdict;

/* Returns a few words that complete a sentence about the experiment. */
const char *verdict_text(Verdict verdict);

typedef struct {
    const char *name; /* the full name of its class */
    bool is_done;
    Verdict verdict;
    const char *messages; /* of one that has not passed; they are printable, and end with a line */
    double seconds;
} TestCase;

/* ---- workers.c */

/* Embed it as the first member of the struct that shows the outcomes. */
typedef struct TestSuite {
    const TestOptions *options;
    VEC(TestCase) cases;

    /* Is called whenever a case is done, and a few times in each second. */
    void (*show)(struct TestSuite *self);
} TestSuite;

/* Runs the cases until all are done, or until a signal asks the program to end. Returns false after
 * a message. */
bool workers_run(TestSuite *suite, mm_reporter *reporter);

/* ---- experiment.c */

/* The model is translated in the current folder, and is run in `folder`. */
Verdict experiment_run(const TestOptions *options, const char *name, const char *folder,
                       mm_reporter *reporter);

/* Removes what an experiment that was stopped may have left of its recording. */
void experiment_clean_up(const TestOptions *options, const char *name);

/* ---- junit.c */

/* A case that is not done is written as skipped. */
void junit_write(Stream *stream, const TestSuite *suite, double seconds);

#endif
