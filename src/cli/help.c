/* Prints --help, from the tables of commands and options. */
#include "cli/request.h"

#include <stdio.h>

enum {
    MEANING_COLUMN = 22
};

static void print_overview(void)
{
    puts("minimo simulates hybrid models written in Modelica.\n\n"
         "Usage: minimo COMMAND SOURCE [MODEL] [options]\n"
         "Without a command, on a terminal, it is `minimo repl`.\n\n"
         "Commands:");
    for (const Command *command = command_table; command->name; command++)
        printf("  %-10s%s\n", command->name, command->purpose);
    printf("\nExamples:\n%s\n", command_table[0].examples);
    puts("`minimo COMMAND --help` lists the options of a command.");
}

static void print_option(const Option *option)
{
    int width = printf("  %s %s", option->name, option->argument ? option->argument : "");
    if (width >= MEANING_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", MEANING_COLUMN - width, "", option->meaning);
}

void help_print(const Command *command)
{
    if (!command) {
        print_overview();
        return;
    }
    printf("%s.\n\nUsage: minimo %s %s [options]\n\n%s\n\nOptions (defaults in parentheses):\n",
           command->purpose, command->name, command->operands->usage, command->operands->help);
    for (const Option *option = option_table; option->name; option++)
        if (option->commands & command->bit)
            print_option(option);
    printf("\nExamples:\n%s", command->examples);
}
