// reference: the areas of the polygons; 33 teeth of width 0.3 begin after 0.1, each of area 0.15
// run: -L ../../libraries/services --tstop 10.05 --interval 0.5 --tolerance 1e-10
// expect: every.y at 1.5 = 0 +- 1e-12
// expect: every.y at 2 = 5 +- 1e-12
// expect: every.y at 2.5 = 5.5 +- 1e-12
// expect: every.y at 3 = 1 +- 1e-12
// expect: every.y at end = 1 +- 1e-12
// expect: every.events at end = 5 +- 1e-12
// expect: jumps.events at end = 3 +- 1e-12
// expect: smooth.events at end = 1 +- 1e-12
// expect: saw.events at end = 34 +- 1e-12
// expect: area at end = 4.95416667 +- 1e-6
model TableInTime
  import Services.*;
  constant Real points[6, 2] = [0, 4; 2, 6; 2, 1; 3, 1; 4, 1; 5, 1];
  Player every(table = Schedule(points, start = 2, shift = 1));
  Player jumps(table = Schedule(points, start = 2, shift = 1, events = 2));
  Player smooth(table = Schedule([0, 0; 1, 1; 2, 4], smoothness = 2));
  Player saw(table = Schedule([0, 0; 0.1, 1], extrapolation = 3, start = 0.1/3, shift = 0.1/3),
             scale = 3);
  Real area(start = 0, fixed = true);
equation
  der(area) = saw.y;
end TableInTime;
