/* mm_study_optimize in a build without NLopt. */
#include "analysis/study/search.h"

static void refuse(Call *call)
{
    call_refuse(call, "`minimo optimize` needs NLopt, which this minimo was built without");
    diag_hint(&call->diags,
              "on Debian or Ubuntu: sudo apt install libnlopt-dev, then configure again");
}

mm_status mm_study_optimize(mm_study *study, mm_optimum **optimum)
{
    return search_call(&(BoundedSearch){.study = (const Study *)study}, refuse, optimum);
}
