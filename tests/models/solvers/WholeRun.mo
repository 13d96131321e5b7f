// reference: closed forms. The orbit and the pendulum are back at their start after whole periods,
//   which are 2 pi and 4 K(sin(1)^2) = 8.349752926918494. The others move as cos(t), and the half
//   periods of Bilinear are pi and pi/2.
// run: Comet --tstop 628.3185307179587
// expect: x at end = 1.8 +- 2e-3
// expect: y at end = 0 +- 1.2e-3
// run: Pendulum --tstop 8349.752926918494
// expect: w at end = 0 +- 3e-3
// run: Resonator --tstop 62831.85307179586
// expect: x at end = 1 +- 2e-3
// expect: v at end = 0 +- 2e-3
// run: Resonator --tstop 6283.185307179586 --solver bdf
// expect: x at end = 1 +- 2e-3
// expect: v at end = 0 +- 2e-3
// run: Measured --tstop 6283.185307179586
// expect: x at end = 1 +- 2e-3
// expect: v at end = 0 +- 2e-3
// run: Bilinear --tstop 2356.194490192345
// expect: v at end = 0 +- 2e-3
model Comet "Without a stated tolerance, a run ends within a thousandth of each state's range"
  Real x(start = 1.8, fixed = true), y(start = 0, fixed = true);
  Real vx(start = 0, fixed = true), vy(start = 1/3, fixed = true);
equation
  der(x) = vx;
  der(y) = vy;
  der(vx) = -x/(x^2 + y^2)^1.5;
  der(vy) = -y/(x^2 + y^2)^1.5;
end Comet;

model Pendulum
  Real phi(start = 2, fixed = true), w(start = 0, fixed = true);
equation
  der(phi) = w;
  der(w) = -sin(phi);
end Pendulum;

model Resonator
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = -x;
end Resonator;

model Measured "A fast sensor makes it stiff"
  extends Resonator;
  Real reading(start = 1, fixed = true);
equation
  1e-5*der(reading) = x - reading;
end Measured;

model Bilinear "The spring is stiffer on one side"
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = -x - 3*min(x, 0);
end Bilinear;
