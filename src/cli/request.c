#include "cli/request.h"

#include "cli/clashes.h"
#include "cli/messages.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Request *request;
    char *const *rest; /* the arguments not yet read */
    size_t count;      /* of all arguments, which no list can exceed */
    mm_reporter *reporter;
} Reader;

static void add_word(const Reader *reader, Words *words, const char *word)
{
    if (!words->items)
        words->items = ARENA_ARRAY(reader->request->arena, const char *, reader->count + 1);
    words->items[words->count++] = word;
}

static bool read_number(const Reader *reader, const Option *option, const char *text,
                        Number *number)
{
    char *end;
    *number = (Number){true, strtod(text, &end)};
    if (end == text || *end || !isfinite(number->value)) {
        const char *hint = *end == ',' ? "write a decimal point, as in 0.5" : NULL;
        return complain(reader->reporter, hint, "%s takes a number, not '%s'", option->name, text);
    }
    if ((option->kind == OPTION_WHOLE || option->kind == OPTION_COUNT) &&
        !(number->value >= 0 && number->value <= 0x1p53 && number->value == trunc(number->value)))
        return complain(reader->reporter, NULL, "%s takes a whole number, not '%s'", option->name,
                        text);
    if ((option->kind == OPTION_POSITIVE || option->kind == OPTION_COUNT) && number->value <= 0)
        return complain(reader->reporter, NULL, "%s must be above 0, not %s", option->name, text);
    return true;
}

static bool read_choice(const Reader *reader, const Option *option, const char *text, int *choice)
{
    const char *word = option->argument;
    for (*choice = 0; *word; ++*choice) {
        size_t length = strcspn(word, "|");
        if (length == strlen(text) && strncmp(word, text, length) == 0)
            return true;
        word += length + (word[length] == '|');
    }
    return complain(reader->reporter, NULL, "%s takes one of %s, not '%s'", option->name,
                    option->argument, text);
}

static bool store(const Reader *reader, const Option *option, const char *value)
{
    char *member = (char *)reader->request + option->member;
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)member = true;
        break;
    case OPTION_TEXT:
        *(const char **)member = value;
        break;
    case OPTION_WORDS:
        add_word(reader, (Words *)member, value);
        break;
    case OPTION_NUMBER:
    case OPTION_POSITIVE:
    case OPTION_WHOLE:
    case OPTION_COUNT:
        return read_number(reader, option, value, (Number *)member);
    case OPTION_CHOICE:
        return read_choice(reader, option, value, (int *)member);
    }
    return true;
}

/* The value that is joined to the option, as in --tstop=5 or -Lfolder; "" stands for none.
 * NULL if the argument is not this option. */
static const char *joined_value(const Option *option, const char *argument)
{
    size_t length = strlen(option->name);
    if (strncmp(argument, option->name, length) != 0)
        return NULL;
    const char *rest = argument + length;
    if (*rest == '=' && rest[1])
        return rest + 1;
    return !*rest || option->name[1] != '-' ? rest : NULL;
}

static bool refuse_unknown(const Reader *reader, const char *what, const Nearest *nearest)
{
    char hint[80] = "`minimo --help` lists the commands, and `minimo COMMAND --help` its options";
    if (nearest->best)
        snprintf(hint, sizeof hint, "did you mean '%s'?", nearest->best);
    return complain(reader->reporter, hint, "unknown %s '%s'", what, nearest->wanted);
}

static bool refuse_option(const Reader *reader, const char *argument)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    Nearest nearest = {.wanted = name};
    for (const Option *option = options; option->name; option++)
        nearest_offer(&nearest, option->name);
    return refuse_unknown(reader, "option", &nearest);
}

/* An option that means different things has a row for each, and the command's own row wins. */
static const Option *find_option(const Command *command, const char *argument)
{
    const Option *found = NULL;
    for (const Option *option = options; option->name; option++)
        if (joined_value(option, argument) &&
            (!found || (command && option->commands & command->bit)))
            found = option;
    return found;
}

static bool read_option(Reader *reader, const char *argument)
{
    const Command *command = reader->request->command;
    const Option *option = find_option(command, argument);
    if (!option)
        return refuse_option(reader, argument);

    const char *value = joined_value(option, argument);
    if (command && !(option->commands & command->bit))
        return complain(reader->reporter, NULL, "`minimo %s` has no option %s", command->name,
                        option->name);
    if (!option->argument && *value)
        return complain(reader->reporter, NULL, "%s takes no value", option->name);
    if (option->argument && !*value) {
        if (!*reader->rest || strncmp(*reader->rest, "--", 2) == 0)
            return complain(reader->reporter, NULL, "%s needs a value: %s %s", option->name,
                            option->name, option->argument);
        value = *reader->rest++;
    }
    return store(reader, option, value);
}

static bool read_command(Reader *reader)
{
    if (*reader->rest && strcmp(*reader->rest, "help") == 0) {
        reader->request->help = true;
        reader->rest++;
    }
    const char *word = *reader->rest;
    if (!word || word[0] == '-')
        return true;
    reader->rest++;
    Nearest nearest = {.wanted = word};
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(word, command->name) == 0) {
            reader->request->command = command;
            return true;
        }
        nearest_offer(&nearest, command->name);
    }
    return refuse_unknown(reader, "command", &nearest);
}

/* An expression may begin with a sign. */
static bool is_operand(const Command *command, const char *argument)
{
    if (argument[0] != '-')
        return true;
    return command && command->bit == FOR_EVAL && argument[1] != '-' &&
           strcmp(argument, "-h") != 0 && strncmp(argument, "-L", 2) != 0;
}

static bool read_arguments(Reader *reader)
{
    bool options_ended = false;
    while (*reader->rest) {
        const char *argument = *reader->rest++;
        if (options_ended || is_operand(reader->request->command, argument))
            add_word(reader, &reader->request->operands, argument);
        else if (strcmp(argument, "--") == 0)
            options_ended = true;
        else if (!read_option(reader, strcmp(argument, "-h") == 0 ? "--help" : argument))
            return false;
    }
    return true;
}

static bool is_complete(const Request *request, mm_reporter *reporter)
{
    if (request->help || request->version)
        return true;
    if (!request->command)
        return complain(reporter, "try `minimo simulate FILE.mo`, or `minimo --help`",
                        "a command must come first");
    const Operands *operands = request->command->operands;
    if (request->operands.count == 0 && operands->first)
        return complain(reporter, operands->summary, "`minimo %s` needs a %s",
                        request->command->name, operands->first);
    if (request->operands.count > operands->most && !request->syntax_only)
        return complain(reporter, "put quotes around an argument that holds spaces or a *",
                        "unexpected argument '%s'", request->operands.items[operands->most]);
    return true;
}

bool request_read(Request *request, Arena *arena, char *const arguments[], mm_reporter *reporter)
{
    *request = (Request){.arena = arena, .stage = TOOL_STAGE_FLAT, .response = RESPONSE_NONE};
    Reader reader = {request, arguments, 0, reporter};
    while (arguments[reader.count])
        reader.count++;
    return read_command(&reader) && read_arguments(&reader) && is_complete(request, reporter) &&
           (request->help || request->version || clashes_rule_out(request, reporter));
}

ToolSource request_source(const Request *request, mm_reporter *reporter)
{
    bool is_inspecting = request->command->bit & (FOR_INSPECTING | FOR_READING);
    const Words *operands = &request->operands;
    mm_model_options translation = {
        .size = sizeof translation,
        .source = operands->count ? operands->items[0] : NULL,
        .class_name = operands->count ? operands->items[1] : NULL,
        .library_paths = request->library_paths.items,
        .modifiers = request->modifiers.items,
        .no_external = is_inspecting ? !request->external : request->no_external,
        .engine = (mm_engine)request->engine,
        .reporter = reporter,
    };
    return (ToolSource){.options = translation, .session = request->session};
}

/* Standard output may hold the result, so what the model prints goes with the messages. */
static void print_for_model(mm_text_sink *self, const char *text)
{
    (void)self;
    size_t length = strlen(text);
    fprintf(stderr, "%s%s", text, length > 0 && text[length - 1] == '\n' ? "" : "\n");
}

mm_run_options request_run_options(const Request *request, mm_reporter *reporter)
{
    return (mm_run_options){
        .size = sizeof(mm_run_options),
        .start_time = request->start_time.given ? &request->start_time.value : NULL,
        .stop_time = request->stop_time.given ? &request->stop_time.value : NULL,
        .interval = request->interval.value,
        .tolerance = request->tolerance.value,
        .solver = (mm_solver)request->solver,
        .step = request->step.value,
        .max_step = request->max_step.value,
        .columns = request->columns.items,
        .zeno = (mm_zeno)request->zeno,
        .no_event_rows = request->no_event_rows,
        .prints = ARENA_COPY(request->arena, mm_text_sink, &(mm_text_sink){print_for_model}, 1),
        .reporter = reporter,
    };
}
