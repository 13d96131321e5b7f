// run: --tstop 2 --interval 0.5
// expect: exit 3
// expect: x at 0.5 = 0.5 +- 1e-6
// expect: stderr has error: .*'u'
// expect: stderr has Unbalanced\.mo:17:.*'cut: Driven -> Loose' of 'Drive'
// reference: by hand. Nothing determines u once the chart has left Driven.
model Unbalanced "A structure that is not balanced fails when it is reached, naming the transition"
  Real x(start = 0, fixed = true), u;
equation
  der(x) = u;
  if not Drive.Loose.active then
    u = 1;
  end if;
statechart
  state Drive extends State;
    State Driven(isInitial = true), Loose;
    transition cut: Driven -> Loose guard time > 1 end transition;
  end Drive;
end Unbalanced;
