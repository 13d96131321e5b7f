// reference: closed form; the charge reaches its limit, where its derivative becomes zero
// run: --solver bdf --tolerance 1e-4
// expect: charge at end = 1 +- 1e-9
model StopsExactly "A state that has stopped at its limit is not moved by the stiff states that fed it"
  Real charge(start = 0, fixed = true), current(start = 0, fixed = true);
equation
  1e-3*der(current) = 2 + sin(5*time) - current^3;
  der(charge) = if charge > 1 then 0 else current;
  annotation(experiment(StopTime = 3));
end StopsExactly;
