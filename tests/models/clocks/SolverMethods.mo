// reference: closed form. One step of x' = -x multiplies x by the method's stability function R(-0.5).
// The forced y' = 2 t is integrated exactly by the methods of order 2 and more.
// run: --tstop 2 --tolerance 1e-9
// expect: euler.x at end = 0.0625 +- 1e-12
// expect: euler.y at end = 3 +- 1e-12
// expect: midpoint.x at end = 0.152587890625 +- 1e-12
// expect: midpoint.y at end = 4 +- 1e-12
// expect: rk4.x at end = 0.135549770507 +- 1e-11
// expect: rk4.y at end = 4 +- 1e-12
// expect: backward.x at end = 0.197530864198 +- 1e-11
// expect: backward.y at end = 5 +- 1e-12
// expect: trapezoid.x at end = 0.1296 +- 1e-12
// expect: trapezoid.y at end = 4 +- 1e-12
// expect: controlled.x at end = 0.135335283 +- 1e-7
// expect: controlled.y at end = 4 +- 1e-9
// expect: rk4.x at 0.25 = 1 +- 0
model SolverMethods "each standard method of a clocked partition"
  block Stepped
    parameter String method;
    Real x(start = 1, fixed = true), y(start = 0, fixed = true);
  equation
    when Clock(Clock(1, 2), solverMethod = method) then
      der(x) = -x;
      der(y) = sample(time) + time;
    end when;
  end Stepped;
  Stepped euler(method = "ExplicitEuler"), midpoint(method = "ExplicitMidPoint2");
  Stepped rk4(method = "ExplicitRungeKutta4"), backward(method = "ImplicitEuler");
  Stepped trapezoid(method = "ImplicitTrapezoid"), controlled(method = "External");
end SolverMethods;
