// reference: straight lines through (0, 1), (1, 3) and (3, 2), at u = t - 1
// run: -L ../../libraries/services --tstop 6 --interval 0.5
// expect: linear at 0 = -1 +- 1e-12
// expect: linear at 1.5 = 2 +- 1e-12
// expect: linear at 3 = 2.5 +- 1e-12
// expect: linear at 6 = 1 +- 1e-12
// expect: held at 0 = 1 +- 1e-12
// expect: held at 6 = 2 +- 1e-12
// expect: periodic at 0 = 2.5 +- 1e-12
// expect: periodic at 4.5 = 2 +- 1e-12
// expect: steps at 1.5 = 1 +- 1e-12
// expect: steps at 2 = 3 +- 1e-12
// expect: steps at 4 = 2 +- 1e-12
// expect: other at 1.5 = 15 +- 1e-12
// expect: speed at 3 = -1 +- 1e-12
// expect: single at 6 = 7 +- 1e-12
// expect: last at 0 = 3 +- 1e-12
model TableSegments
  import Services.*;
  constant Real points[3, 3] = [0, 1, 10; 1, 3, 20; 3, 2, 30];
  parameter Curve a = Curve(points, columns = {2, 3});
  parameter Curve b = Curve(points, extrapolation = 1);
  parameter Curve c = Curve(points, extrapolation = 3);
  parameter Curve d = Curve(points, smoothness = 3);
  parameter Curve e = Curve([5, 7], smoothness = 2, extrapolation = 4);
  Real u = time - 1;
  Real linear = curve(a, 1, u), other = curve(a, 2, u), speed = curveSpeed(a, 1, u, 2);
  Real held = curve(b, 1, u), periodic = curve(c, 1, u), steps = curve(d, 1, u);
  Real single = curve(e, 1, u), last = curveEnd(a);
end TableSegments;
