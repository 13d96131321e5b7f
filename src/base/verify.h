/* verify.h: whether the verifiers run.
 *
 * `assert` states what a function relies on, costs next to nothing, and is on in every build. A
 * verifier walks a whole data structure after a pass and asserts its invariants, which takes time.
 * So it is always compiled, but is called only in a build configured with --enable-verify:
 *
 *     if (VERIFIERS_RUN)
 *         plan_verify(plan);
 *
 * Both are for faults of minimo's own. A wrong model gets a diagnostic. */
#ifndef MINIMO_BASE_VERIFY_H
#define MINIMO_BASE_VERIFY_H

#undef NDEBUG /* even if a packager's flags define it */
#include <assert.h>

#ifdef MINIMO_VERIFY
#define VERIFIERS_RUN 1
#else
#define VERIFIERS_RUN 0
#endif

#endif
