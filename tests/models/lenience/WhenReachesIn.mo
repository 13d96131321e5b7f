// reference: closed form, read off the equations
// run:
// expect: y at end = 7 +- 1e-6
// expect: stderr has warning: .*belongs to a block
// run: --strict
// expect: exit 1
model WhenReachesIn "A when-clause assigns the variable of a component"
  block Hold
    discrete Real x(start = 0, fixed = true);
  end Hold;
  Hold hold;
  Real y = hold.x;
equation
  when time > 0.5 then
    hold.x = 7;
  end when;
end WhenReachesIn;
