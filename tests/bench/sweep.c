/* What a sweep costs, as the user waits for it. docs/performance.md has the figures and their
 * method. */
#include "measure.h"

enum {
    RUNS = 10000
};

static Cost sweep(const char *threads)
{
    return bench_best_command(WORDS("sweep", "examples/ball.mo", "--vary", "g=9:0.01:9.99",
                                    "--vary", "e=0.8:0.001:0.899", "--report", "max(h)", "--jobs",
                                    threads));
}

int main(void)
{
    Cost one = sweep("1"), two = sweep("2");
    bench_print("a sweep of 10,000 runs of the ball, on one thread", one.wall, "s");
    bench_print("  processor time for each run", 1e6 * one.processor / RUNS, "us");
    bench_print("the same on two threads", two.wall, "s");
    bench_print("  processor time for each run", 1e6 * two.processor / RUNS, "us");
    bench_print("  against one thread", one.wall / two.wall, "times");
    return 0;
}
