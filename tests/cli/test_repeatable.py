"""The same input gives the same bytes."""

import os
import time

from sample_commands import PRINTERS, WRITERS, SampleCommandTest

# Addresses differ from one process to the next anyway. These also move the heap and the stack, and
# fill fresh memory with something else.
ELSEWHERE = {
    **os.environ,
    "LC_ALL": "de_DE.UTF-8",
    "LANGUAGE": "de",
    "TZ": "Asia/Tokyo",
    "MALLOC_PERTURB_": "165",
    "MALLOC_MMAP_THRESHOLD_": "4096",
    "BALLAST": "x" * 5000,
}


def take_one_core():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


class Repeatable(SampleCommandTest):
    def everything(self, **how):
        made = {words: self.command(words, **how) for words in PRINTERS}
        for words, name in [*WRITERS, ("diagram tank.mo -o", "out.png")]:
            self.command(f"{words} {name}", **how)
            made[f"{words} {name}"] = (self.folder / name).read_bytes()
        return made

    def test_whatever_the_environment_the_cores_and_the_date(self):
        first = self.everything()
        time.sleep(1)
        second = self.everything(env=ELSEWHERE, preexec_fn=take_one_core)
        self.assertEqual([words for words in first if first[words] != second[words]], [])

    def test_whatever_the_number_of_threads(self):
        for words in (
            "sweep tank.mo --vary k=uniform(1,3) --samples 40",
            "fit tank.mo --data x.csv --free k=1..3",
            "optimize tank.mo --minimize max(x) --free k=1..3",
        ):
            self.assertEqual(self.command(f"{words} --jobs 1"), self.command(f"{words} --jobs 7"))
