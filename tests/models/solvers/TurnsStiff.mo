// reference: closed form; x = cos(t) whatever the rate, and y = sin(20*t)/20
// run: --tstop 40 --tolerance 1e-8 --stats
// expect: x at 10 = -0.8390715291 +- 1e-6
// expect: x at end = -0.6669380617 +- 1e-6
// expect: y at end = 0.0446984824 +- 1e-5
// expect: stderr has bdf, dopri5
// expect: stderr has \nsteps: +\d{1,5}\n
model TurnsStiff "An explicit method takes over while it can, and gives way where it would need a billion steps"
  Real x(start = 1, fixed = true), y(start = 0, fixed = true);
  Real rate = exp(time/2);
equation
  der(x) = -rate*(x - cos(time)) - sin(time);
  der(y) = cos(20*time);
end TurnsStiff;
