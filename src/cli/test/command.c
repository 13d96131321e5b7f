/* The command `test`. The outcomes are printed in the order of the package, whichever experiment
 * ends first, so the output does not depend on the number of processes. */
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/plot/grid.h"
#include "cli/signals.h"
#include "cli/test/test.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    TestSuite suite;
    mm_text_sink names; /* receives the experiments */
    uint32_t found;     /* before --only and --skip */
    uint32_t printed;
    bool shows_progress;
} TestCommand;

const char *verdict_text(Verdict verdict)
{
    static const char *const texts[] = {"passes",
                                        "does not translate",
                                        "needs what minimo does not support",
                                        "fails to run",
                                        "differs from its reference",
                                        "has no reference",
                                        "was not run",
                                        "takes too long",
                                        "crashes"};
    _Static_assert(COUNT_OF(texts) == VERDICT_CRASHED - VERDICT_PASSED + 1, "one for each verdict");
    return texts[verdict - VERDICT_PASSED];
}

/* Choosing the experiments */

/* The name of a package matches all that is in it. */
static bool matches_any(Arena *arena, Words patterns, const char *name)
{
    VEC_EACH (each, patterns)
        for (const char *list = *each; *list;) {
            NamePattern pattern = pattern_read(arena, &list);
            NamePattern members = {.escaped = text_format(arena, "%s.*", pattern.escaped)};
            if (pattern_matches(&pattern, name) || pattern_matches(&members, name))
                return true;
        }
    return false;
}

static void take_name(mm_text_sink *self, const char *name)
{
    TestCommand *command = OWNER_OF(self, TestCommand, names);
    const TestOptions *options = command->suite.options;
    Arena *arena = options->request.arena;
    command->found++;
    if ((options->only.count == 0 || matches_any(arena, options->only, name)) &&
        !matches_any(arena, options->skipped, name))
        VEC_PUSH(arena, command->suite.cases, (TestCase){.name = text_copy(arena, name)});
}

static void refuse_empty_suite(const TestCommand *command, mm_reporter *reporter)
{
    const char *package = VEC_LAST(command->suite.options->request.operands);
    if (command->found > 0)
        complain(reporter, "they match full names, as in --only '*.Examples.*'",
                 "--only and --skip leave none of the %u experiments of '%s'", command->found,
                 package);
    else
        complain(reporter, "give each model to test an annotation(experiment(StopTime = 1))",
                 "'%s' has no experiment", package);
}

/* The outcomes */

static void print_case(const TestCase *test)
{
    if (test->verdict == VERDICT_PASSED) {
        printf("ok    %s\n", test->name);
        return;
    }
    printf("FAIL  %s %s\n", test->name, verdict_text(test->verdict));
    for (const char *line = test->messages; *line; line = strchr(line, '\n') + 1)
        printf("      %.*s\n", (int)strcspn(line, "\n"), line);
}

static uint32_t count_cases(const TestSuite *suite, bool have_passed)
{
    uint32_t count = 0;
    VEC_EACH (test, suite->cases)
        count += test->is_done && (test->verdict == VERDICT_PASSED) == have_passed;
    return count;
}

static void clear_progress(const TestCommand *command)
{
    if (command->shows_progress)
        fputs("\r\033[K", stderr);
    fflush(stderr);
}

static void show(TestSuite *suite)
{
    TestCommand *command = (TestCommand *)suite;
    clear_progress(command);
    while (command->printed < suite->cases.count && suite->cases.items[command->printed].is_done)
        print_case(&suite->cases.items[command->printed++]);
    fflush(stdout);
    if (!command->shows_progress || command->printed == suite->cases.count)
        return;
    const TestCase *waited_for = &suite->cases.items[command->printed];
    uint32_t failed = count_cases(suite, false);
    char line[256];
    snprintf(line, sizeof line, "%u of %u done, %u failed; %.0f s in %s",
             count_cases(suite, true) + failed, suite->cases.count, failed, waited_for->seconds,
             waited_for->name);
    fprintf(stderr, "%.*s", grid_window(STDERR_FILENO).width - 1, line);
    fflush(stderr);
}

/* After an interruption, some cases are done that come after one that is not. */
static void print_summary(const TestCommand *command, bool is_whole)
{
    const TestSuite *suite = &command->suite;
    clear_progress(command);
    for (uint32_t i = command->printed; i < suite->cases.count; i++)
        if (suite->cases.items[i].is_done)
            print_case(&suite->cases.items[i]);
    uint32_t passed = count_cases(suite, true), failed = count_cases(suite, false);
    printf("%u passed, %u failed", passed, failed);
    if (passed + failed < suite->cases.count)
        printf(", %u not run", suite->cases.count - passed - failed);
    puts(is_whole ? "" : ", and a part of the package could not be read");
    fflush(stdout);
}

/* The command */

static bool check_options(const TestOptions *options, mm_reporter *reporter)
{
    if (options->record_folder && options->compare_folder)
        return complain(reporter, "record first, and compare in a later run",
                        "--record and --compare exclude each other");
    if (!options->compare_folder && (options->relative.given || options->absolute.given))
        return complain(reporter, "add --compare DIR", "%s is a margin of the comparison",
                        options->relative.given ? "--relative" : "--absolute");
    if (options->relative.value < 0 || options->absolute.value < 0)
        return complain(reporter, NULL, "%s cannot be negative",
                        options->relative.value < 0 ? "--relative" : "--absolute");
    if (options->compare_folder && !path_is_folder(options->compare_folder))
        return complain(reporter, "make the references with --record", "there is no folder '%s'",
                        options->compare_folder);
    if (is_standard_output(options->junit_path))
        return complain(reporter, "name a file", "--junit cannot share standard output");
    return !options->junit_path || output_check_writable(options->junit_path, reporter);
}

static bool write_junit(const TestSuite *suite, double seconds, mm_reporter *reporter)
{
    Stream stream;
    if (!output_open(&stream, suite->options->junit_path, NULL, reporter))
        return false;
    junit_write(&stream, suite, seconds);
    return output_close(&stream, reporter);
}

/* A signal waits until the children have been stopped and the outcomes so far have been written. */
static mm_status run_suite(TestCommand *command, bool is_whole, mm_reporter *reporter)
{
    TestSuite *suite = &command->suite;
    double began = clock_seconds();
    signals_hold();
    bool is_sound = workers_run(suite, reporter);
    print_summary(command, is_whole);
    if (suite->options->junit_path)
        is_sound &= write_junit(suite, clock_seconds() - began, reporter);
    signals_release();
    if (!is_sound)
        return MM_WRONG_REQUEST;
    return is_whole && count_cases(suite, true) == suite->cases.count ? MM_OK : MM_WRONG_MODEL;
}

mm_status test_command(const Request *request, mm_reporter *reporter)
{
    const TestOptions *options = (const TestOptions *)request;
    if (!check_options(options, reporter))
        return MM_WRONG_REQUEST;
    TestCommand command = {
        {options, .show = show}, {take_name}, .shows_progress = obeys_escapes(STDERR_FILENO)};
    mm_model_options source = request_source(request, reporter);
    mm_status status = tool_list_experiments(&source, &command.names);
    if (status != MM_OK && (status != MM_WRONG_MODEL || command.suite.cases.count == 0))
        return status;
    if (command.suite.cases.count == 0) {
        refuse_empty_suite(&command, reporter);
        return MM_WRONG_REQUEST;
    }
    if (options->record_folder && !folder_make(request->arena, options->record_folder)) {
        complain(reporter, NULL, "cannot make the folder '%s': %s", options->record_folder,
                 strerror(errno));
        return MM_WRONG_REQUEST;
    }
    return run_suite(&command, status == MM_OK, reporter);
}
