// reference: the classical Runge-Kutta method in Python, with steps of 15 ms or less.
// run: --tstop 60 --interval 1 --tolerance 1e-9
// expect: trimmed.y at 60 = 1000 +- 0.0001
// expect: trimmed.V at 60 = 50.01696141 +- 1e-06
// expect: fast.V at 10 = 45.9988367 +- 1e-05
// expect: fast.y at 10 = 1044.673608 +- 0.0001
// expect: fast.V at 60 = 49.11487098 +- 1e-05
// expect: fast.x at 60 = 2990.763265 +- 0.001
// expect: fast.y at 60 = 1030.336572 +- 0.001
// expect: stderr lacks warning
model Phugoid "An aircraft that is too fast trades speed for height, and back"
  Std.Flight.PointMassAircraft trimmed(thrust = trimmed.levelThrust);
  Std.Flight.PointMassAircraft fast(thrust = fast.levelThrust, V(start = 55));
end Phugoid;
