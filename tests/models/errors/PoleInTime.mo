// reference: closed form, y = -log(cos(t)), which has no value from pi/2 on
// run: --tstop 3
// expect: exit 3
// expect: stderr has PoleInTime\.mo:12:\d+: error: the solution ends at time 1\.5707.*der\(y\) is infinite
// expect: y at 1.2 = 1.0151232831 +- 1e-4
// run: --tstop 1.5
// expect: stderr lacks warning
// expect: y at end = 2.6487836540 +- 1e-3
model PoleInTime "The run ends at a pole that the solver could get across"
  Real y(start = 0, fixed = true);
equation
  der(y) = tan(time);
end PoleInTime;
