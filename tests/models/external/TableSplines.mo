// reference: Akima's spline through even points of u^2 is that parabola, and goes on as its
// reference: tangent; the slopes are those of each paper's formula, worked out for these points
// run: -L ../../libraries/services --tstop 5 --interval 0.5
// expect: y at 0.5 = 0.25 +- 1e-12
// expect: y at 2.5 = 6.25 +- 1e-12
// expect: y at 5 = 24 +- 1e-12
// expect: speed at 2.5 = 15 +- 1e-12
// expect: acceleration at 2.5 = 43 +- 1e-12
// expect: butland at 0 = 1.5 +- 1e-12
// expect: steffen at 0 = 2 +- 1e-12
// expect: summit at 0 = 0 +- 1e-12
// expect: akima at 0 = 0.5 +- 1e-12
// expect: modified at 0 = 0 +- 1e-12
model TableSplines
  import Services.*;
  constant Real uneven[4, 2] = [0, 0; 1, 1; 3, 9; 4, 5];
  constant Real ramp[6, 2] = [-2, -1; -1, -1; 0, 0; 1, 1; 2, 1; 3, 1];
  parameter Curve parabola = Curve([0:4, (0:4).^2], smoothness = 2);
  parameter Curve a = Curve(uneven, smoothness = 4), b = Curve(uneven, smoothness = 5);
  parameter Curve c = Curve(ramp, smoothness = 2), d = Curve(ramp, smoothness = 6);
  Real y = curve(parabola, 1, time), speed = curveSpeed(parabola, 1, time, 3);
  Real acceleration = curveAcceleration(parabola, 1, time, 3, 5);
  Real butland = curveSpeed(a, 1, 1, 1), steffen = curveSpeed(b, 1, 1, 1);
  Real summit = curveSpeed(a, 1, 3, 1);
  Real akima = curveSpeed(c, 1, 1, 1), modified = curveSpeed(d, 1, 1, 1);
end TableSplines;
