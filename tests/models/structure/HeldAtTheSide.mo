// run: --tstop 1 --tolerance 1e-8
// expect: x at end = 1 +- 1e-7
// expect: y at end = 0 +- 1e-7
// expect: mark.seen at end = 1 +- 1e-7
// run: --tstop 1 --tolerance 1e-8 --set x0=0 --set y0=-1
// expect: x at end = 0 +- 1e-7
// expect: y at end = -1 +- 1e-7
// expect: mark.seen at end = 0 +- 1e-7
// reference: by hand. Nothing moves; in one of the two places, each choice of states is singular.
model Mark
  input Real u;
  Real seen;
initial equation
  seen = u;
equation
  der(seen) = 0;
end Mark;

model HeldAtTheSide "The states are chosen to suit the place before a new structure is first solved"
  parameter Real x0 = 1, y0 = 0;
  Real x(start = x0, fixed = true), y(start = y0, fixed = true);
  Real vx(start = 0, fixed = true), vy(start = 0, fixed = true), F;
  dynamic Mark mark(u = x);
equation
  der(x) = vx;
  der(y) = vy;
  der(vx) = -F*x;
  der(vy) = -F*y;
  if Rod.Fitted.active then
    x^2 + y^2 = 1;
  else
    F = 0;
  end if;
statechart
  state Rod extends State;
    State Loose(isInitial = true), Fitted;
    transition Loose -> Fitted guard time >= 0.5 action mark := new Mark(); add(mark); end transition;
  end Rod;
end HeldAtTheSide;
