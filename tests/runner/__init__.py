"""The parts of tests/run: one module for each kind of test, and `expect` for what models claim."""
