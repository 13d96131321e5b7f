/* Copies a template from standard input to standard output, and fills in the version and the
 * commands. Its one argument is the name of the file to make: minimo.1, minimo or _minimo. */
#include "cli/manual/manual.h"

#include <stdlib.h>

typedef struct {
    const char *file;
    void (*print)(const Command *command);
} ManualFormat;

static const ManualFormat formats[] = {
    {"minimo.1", man_print}, {"minimo", bash_print}, {"_minimo", zsh_print}, {0}};

static void fill_in(const ManualFormat *format, const char *line)
{
    static const char version[] = "@VERSION@";
    const char *mark = strstr(line, version);
    if (mark)
        printf("%.*s%s%s", (int)(mark - line), line, MINIMO_VERSION, mark + strlen(version));
    else if (strcmp(line, "@COMMANDS@\n") == 0)
        for (const Command *command = command_table; command->name; command++)
            format->print(command);
    else
        fputs(line, stdout);
}

int main(int argc, char *argv[])
{
    for (const ManualFormat *format = formats; argc == 2 && format->file; format++)
        if (strcmp(argv[1], format->file) == 0) {
            for (char line[BUFSIZ]; fgets(line, sizeof line, stdin);)
                fill_in(format, line);
            return ferror(stdin) || fclose(stdout) != 0 ? EXIT_FAILURE : EXIT_SUCCESS;
        }
    fputs("usage: write minimo.1|minimo|_minimo < TEMPLATE\n", stderr);
    return EXIT_FAILURE;
}
