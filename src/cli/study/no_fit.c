/* The command `fit` in a build without cminpack. */
#include "cli/messages.h"
#include "cli/options.h"

mm_status fit_command(const Request *request, mm_reporter *reporter)
{
    complain(
        reporter, "on Debian or Ubuntu: sudo apt install libcminpack-dev, then configure again",
        "`minimo %s` needs cminpack, which this minimo was built without", request->command->name);
    return MM_WRONG_REQUEST;
}
