/* The command `optimize` in a build without NLopt. */
#include "cli/messages.h"
#include "cli/options.h"

mm_status optimize_command(const Request *request, mm_reporter *reporter)
{
    complain(reporter, "on Debian or Ubuntu: sudo apt install libnlopt-dev, then configure again",
             "`minimo %s` needs NLopt, which this minimo was built without",
             request->command->name);
    return MM_WRONG_REQUEST;
}
