/* Prints the specifications with which zsh completes one command. */
#include "cli/manual/manual.h"

/* Escapes a text that stands within single quotes, in a field of a specification for _arguments. */
static void print_field(const char *text)
{
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr("[]:\\", *text) ? "\\" : "", *text);
}

static void print_argument(const Option *option)
{
    putchar(':');
    print_field(option->argument);
    putchar(':');
    if (option->kind == OPTION_CHOICE) {
        putchar('(');
        manual_print_choices(option->argument);
        putchar(')');
    } else if (manual_takes(option, "FILE"))
        fputs("_files", stdout);
    else
        fputs(manual_takes(option, "DIR") ? "_files -/" : " ", stdout);
}

static void print_option(const Option *option)
{
    const char *joint = option->name[1] == '-' ? "=" : "+";
    printf("    '%s%s%s[", option->kind == OPTION_WORDS ? "*" : "", option->name,
           option->argument ? joint : "");
    print_field(option->meaning);
    putchar(']');
    if (option->argument)
        print_argument(option);
    puts("'");
}

void zsh_print(const Command *command)
{
    printf("purposes+=('%s:", command->name);
    print_field(command->purpose);
    printf("')\n[[ $words[2] == %s ]] && takes=(\n", command->name);
    for (const Option *option = option_table; option->name; option++)
        if (option->commands & command->bit)
            print_option(option);
    const char *extensions = command->operands->extensions;
    if (extensions)
        printf("    '*:file:_files -g \"*.(%s)(-.)\"'\n)\n", extensions);
    else
        puts("    '*:file:_files'\n)");
}
