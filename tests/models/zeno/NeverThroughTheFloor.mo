// reference: closed form, the bounces pile up at (1 + e) / (1 - e) seconds
// run: --tstop 30 --zeno stop --set e=0
// expect: exit 3
// expect: stderr has NeverThroughTheFloor\.mo:\d+:.*Zeno
// expect: time at end = 1 +- 1e-3
// expect: min h >= -1e-7
// run: --tstop 30 --zeno stop --set e=0.05 --solver adams
// expect: exit 3
// expect: time at end = 1.1052631579 +- 1e-2
// expect: min h >= -1e-7
// run: --tstop 30 --zeno stop --set e=0.5 --tolerance 1e-2
// expect: exit 3
// expect: time at end = 3 +- 0.5
// expect: min h >= -1e-7
// run: --tstop 30 --zeno stop --set e=0.9 --solver ida
// expect: exit 3
// expect: time at end = 19 +- 0.1
// expect: min h >= -1e-7
// run: --tstop 30 --zeno stop --set e=0.8 --solver rk4 --step 0.5
// expect: exit 3
// expect: time at end = 9 +- 2e-3
// expect: min h >= -1e-7
// run: --tstop 30 --zeno stop --set e=0.5 --set ground=6.4e6 --tolerance 1e-12
// expect: exit 3
// expect: time at end = 3 +- 0.05
// expect: min h >= -1e-5
model NeverThroughTheFloor "Whatever the restitution, tolerance or solver, the run stops at the floor"
  parameter Real e = 0.8;
  parameter Real ground = 0;
  Real z(start = ground + 5, fixed = true);
  Real v(start = 0, fixed = true);
  Real h = z - ground;
equation
  der(z) = v;
  der(v) = -10;
  when z <= ground then
    reinit(v, -e * pre(v));
  end when;
end NeverThroughTheFloor;
