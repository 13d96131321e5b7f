// reference: z = u1^2 + u1 u2 on an even grid, which Akima's surface reproduces, at u1 = t and
// reference: u2 = 1/2; between grid lines the bilinear one is the chord of u1^2
// run: -L ../../libraries/services --tstop 4 --interval 0.5
// expect: smooth at 1.5 = 3 +- 1e-12
// expect: speed at 1.5 = 11.5 +- 1e-12
// expect: acceleration at 1.5 = 48 +- 1e-12
// expect: smooth at 4 = 17 +- 1e-12
// expect: bilinear at 1.5 = 3.25 +- 1e-12
// expect: bilinear at 4 = 16 +- 1e-12
// expect: steps at 1.5 = 1 +- 1e-12
// expect: steps at 4 = 16 +- 1e-12
// expect: held at 4 = 10.5 +- 1e-12
// expect: periodic at 4 = 1.5 +- 1e-12
// expect: corner[1] at 0 = 3 +- 1e-12
// expect: corner[2] at 0 = 2 +- 1e-12
model TableSurface
  import Services.*;
  constant Real grid[5, 4] = [0, 0, 1, 2; 0, 0, 0, 0; 1, 1, 2, 3; 2, 4, 6, 8; 3, 9, 12, 15];
  parameter Surface a = Surface(grid, smoothness = 2), b = Surface(grid);
  parameter Surface c = Surface(grid, smoothness = 3), d = Surface(grid, extrapolation = 1);
  parameter Surface e = Surface(grid, extrapolation = 3);
  Real smooth = surface(a, time, 0.5), speed = surfaceSpeed(a, time, 0.5, 2, 3);
  Real acceleration = surfaceAcceleration(a, time, 0.5, 2, 3, 5, 7);
  Real bilinear = surface(b, time, 0.5), steps = surface(c, time, 0.5);
  Real held = surface(d, time, 0.5), periodic = surface(e, time, 0.5);
  Real corner[2] = surfaceEnd(a);
end TableSurface;
