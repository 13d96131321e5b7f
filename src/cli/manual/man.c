/* Prints the part of the man page that describes one command, in roff. */
#include "cli/manual/manual.h"

/* roff would read these characters as escapes, or set them in a shape that a shell does not
 * understand. */
static const char *const escapes[128] = {['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq",
                                         ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti"};

static void print_text(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    for (bool begins_line = true; *text; begins_line = *text++ == '\n') {
        if (begins_line && *text == '.')
            fputs("\\&", stdout);
        unsigned char byte = (unsigned char)*text;
        if (byte < 128 && escapes[byte])
            fputs(escapes[byte], stdout);
        else
            putchar(byte);
    }
    fputs(after, stdout);
}

static void print_option(const Option *option)
{
    print_text(".TP\n\\fB", option->name, "\\fR");
    if (option->argument)
        print_text(" \\fI", option->argument, "\\fR");
    print_text("\n", option->meaning, "\n");
}

void man_print(const Command *command)
{
    print_text(".SS minimo ", command->name, " ");
    print_text("\\fI", command->operands->usage, "\n");
    print_text("", command->purpose, ".\n");
    print_text("", command->operands->help, "\n");
    for (const Option *option = option_table; option->name; option++)
        if (option->commands & command->bit && option->commands != FOR_ALL)
            print_option(option);
    print_text(".PP\n.EX\n", command->examples, ".EE\n");
}
