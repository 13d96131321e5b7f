// reference: closed form, read off the equations
// run:
// expect: y at end = 3 +- 1e-6
// run: --strict
// expect: exit 1
model LateStateSelect "stateSelect depends on the initialisation"
  parameter Real rate(fixed = false);
  Real y(start = 0, fixed = true,
         stateSelect = if rate > 0 then StateSelect.prefer else StateSelect.default);
initial equation
  rate = 3;
equation
  der(y) = rate;
end LateStateSelect;
