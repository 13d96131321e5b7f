// reference: closed form, x = sqrt(1 - 2 t) ends at 0.5
// run: --tstop 3
// expect: exit 3
// expect: time at end = 0.5 +- 1e-3
// run: --tstop 3 --solver adams
// expect: exit 3
// run: --tstop 3 --solver ida
// expect: exit 3
// run: --tolerance 1e-4
// expect: exit 3
// expect: stderr has the solution ends at time 0\.(49|50).*der\(x\) is infinite
// run: --tolerance 1e-2 --solver bdf
// expect: exit 3
// expect: stderr has the solution ends at time 0\.(4[7-9]|50).*der\(x\) is infinite
// run: --tolerance 1e-4 --solver adams
// expect: exit 3
// expect: stderr has the solution ends at time 0\.(49|50).*der\(x\) is infinite
// run: --solver rk4
// expect: exit 3
// expect: stderr has the solution ends at time 0\.(49|50).*der\(x\) is infinite
// run: --solver euler
// expect: exit 3
// expect: stderr has the solution ends at time 0\.(49|50).*der\(x\) is infinite
model RunsIntoAPole "The solver does not sail past a singularity on a Jacobian from inside it"
  Real x(start = 1, fixed = true);
equation
  der(x) = -1 / x;
end RunsIntoAPole;
