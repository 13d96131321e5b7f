/* mm_study_fit in a build without cminpack. */
#include "analysis/study/search.h"

static void refuse(Call *call)
{
    call_refuse(call, "`minimo fit` needs cminpack, which this minimo was built without");
    diag_hint(&call->diags,
              "on Debian or Ubuntu: sudo apt install libcminpack-dev, then configure again");
}

mm_status mm_study_fit(mm_study *study, const mm_fit_options *options, mm_optimum **optimum)
{
    (void)options;
    return search_call(&(BoundedSearch){.study = (const Study *)study}, refuse, optimum);
}
