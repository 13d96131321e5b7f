/* Prints what the completion script for bash needs to know about one command. */
#include "cli/manual/manual.h"

static void print_option(const Option *option)
{
    printf("            [%s]='", option->name);
    if (option->kind == OPTION_CHOICE)
        manual_print_choices(option->argument);
    else if (manual_takes(option, "FILE") || manual_takes(option, "DIR"))
        fputs(option->argument, stdout);
    else if (option->argument)
        fputs("VALUE", stdout);
    puts("'");
}

void bash_print(const Command *command)
{
    printf("    commands+=(%s)\n", command->name);
    printf("    if [[ $command == %s ]]; then\n        extensions='", command->name);
    if (command->operands->extensions)
        manual_print_choices(command->operands->extensions);
    puts("'\n        takes=(");
    for (const Option *option = option_table; option->name; option++)
        if (option->commands & command->bit)
            print_option(option);
    puts("        )\n    fi");
}
