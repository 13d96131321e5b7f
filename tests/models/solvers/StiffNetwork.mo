// reference: closed form; the charge is kept, so all capacitors end at the mean of their starts
// run: --tstop 100 --vars v[1],v[80]
// expect: v[1] at end = 40.5 +- 1e-3
// expect: v[80] at end = 40.5 +- 1e-3
model StiffNetwork "one algebraic loop through which every state acts on every other"
  parameter Integer n = 80;
  Real v[n](start = 1:n, each fixed = true) "of the capacitors";
  Real u[n] "of the nodes of a chain of nonlinear resistors";
  Real i[n - 1] = {(u[k] - u[k + 1]) + 0.1 * (u[k] - u[k + 1])^3 for k in 1:n - 1};
equation
  1e-5 * der(v) = u - v;
  for k in 1:n loop
    v[k] - u[k] = (if k < n then i[k] else 0) - (if k > 1 then i[k - 1] else 0);
  end for;
end StiffNetwork;
