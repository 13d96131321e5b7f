// reference: closed form for constant accelerations: 40 - g upward, and 40 sin(0.5) about the centre.
// run: --tstop 1 --tolerance 1e-9
// expect: full.y at 1 = 15.096675 +- 1e-06
// expect: off.y at 1 = -4.903325 +- 1e-06
// expect: left.tilt at 1 = -9.588510772 +- 1e-06
// expect: right.tilt at 1 = 9.588510772 +- 1e-06
// expect: stderr lacks warning
model RocketAtItsLimits
  Std.Flight.Rocket full(throttle = 2, steering = 0), off(throttle = -1, steering = 0);
  Std.Flight.Rocket left(throttle = 1, steering = 3), right(throttle = 1, steering = -3);
end RocketAtItsLimits;
