// run:
// expect: exit 1
// expect: stderr has reinit
model ReinitOfAlgebraic "reinit of a variable that a constraint determines would have no effect"
  Real x, v = der(x);
equation
  x = sin(time);
  when time > 0.5 then
    reinit(x, 0);
  end when;
end ReinitOfAlgebraic;
