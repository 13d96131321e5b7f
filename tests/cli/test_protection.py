"""No memory of minimo's is both writable and executable."""

from pathlib import Path

from harness import CliTest, needs


class Protection(CliTest):
    @needs("native")
    def test_neither_machine_code_nor_the_stack(self):
        process = self.start("simulate", "ramp.mo", "--tstop=1e9", "--interval=1", "--engine=native")
        process.stdout.readline()
        regions = [line.split() for line in Path(f"/proc/{process.pid}/maps").read_text().splitlines()]
        self.assertEqual([region for region in regions if "wx" in region[1]], [])
        nameless = [region[1] for region in regions if len(region) == 5]
        self.assertIn("r-xp", nameless)  # the model's code is there
