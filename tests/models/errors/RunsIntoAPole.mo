// reference: closed form, x = sqrt(1 - 2 t) ends at 0.5
// run: --tstop 3
// expect: exit 3
// expect: time at end = 0.5 +- 1e-3
// run: --tstop 3 --solver adams
// expect: exit 3
// run: --tstop 3 --solver ida
// expect: exit 3
model RunsIntoAPole "The solver does not sail past a singularity on a Jacobian from inside it"
  Real x(start = 1, fixed = true);
equation
  der(x) = -1 / x;
end RunsIntoAPole;
