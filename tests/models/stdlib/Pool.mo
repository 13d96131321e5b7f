// reference: closed form. In s = 2 (1 - exp(-t/2)) a ball runs on a straight line, folded at the borders.
// run: --tstop 4 --tolerance 1e-9
// expect: free.x at 1 = 0.2739226389 +- 1e-06
// expect: free.y at 1 = 1.391983958 +- 1e-06
// expect: free.x at 4 = 0.8147411329 +- 1e-06
// expect: free.y at 4 = 1.492388301 +- 1e-06
// expect: free.Motion.Rolling.active at 4 = 1 +- 0
// expect: aimed.x at 4 = 1.195 +- 1e-06
// expect: aimed.v_x at 4 = 0 +- 0
// expect: aimed.Motion.Dropped.active at 4 = 1 +- 0
// expect: a_x at 0 = 1 +- 1e-12
// expect: a_y at 0 = -1 +- 1e-12
// expect: b_x at 0 = 1 +- 1e-12
// expect: b_y at 0 = 1 +- 1e-12
// expect: stderr lacks warning
model Pool "Ball and Table need no import; one ball meets all four borders, and one finds a hole"
  Table table;
  Ball free(v_x(start = 2), v_y(start = 3));
  Ball aimed(holes = table.holes, v_x(start = 1));
  Real a_x, a_y, b_x, b_y;
equation
  (a_x, a_y, b_x, b_y) = Std.Bodies.collide({1, 1}, {2, 0}, {0, 0});
end Pool;
