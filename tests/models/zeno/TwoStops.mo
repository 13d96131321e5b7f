// reference: closed form. It lies at a stop until the force turns, and then moves by the double
//   integral of the force: 4 (t - 4 - sin(pi (t - 4) / 4) 4 / pi) 4 / pi from the upper one.
// run: --tstop 12
// expect: x at 3.9 = 1 +- 1e-8
// expect: x at 4.8 = 0.737159696 +- 1e-4
// expect: x at 7.9 = 0 +- 1e-8
// expect: x at 11.9 = 1 +- 1e-8
// expect: min x >= -1e-6
// expect: max x <= 1.000001
// run: --tstop 12 --set e=0 --set phase=1 --solver ida
// expect: x at 3.9 = 0 +- 1e-8
// expect: x at 7.9 = 1 +- 1e-8
// expect: min x >= -1e-6
model TwoStops "A slider is pressed against either end in turn, and one when-clause serves both"
  parameter Real e = 0.3, phase = 0;
  constant Real pi = 3.141592653589793;
  Real x(start = 0, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = 4*sin(pi*(time/4 + phase));
  when x <= 0 and v < 0 or x >= 1 and v > 0 then
    reinit(v, -e*pre(v));
  end when;
end TwoStops;
