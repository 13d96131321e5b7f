// run: --tstop 2 --interval 0.5 --tolerance 1e-8
// expect: x at 0.5 = 0.5 +- 1e-7
// expect: x at 1 = 5 +- 1e-7
// expect: x at end = 4 +- 1e-6
// expect: y at end = 4 +- 1e-6
// expect: twice at end = 22 +- 1e-6
// expect: same at end = 11 +- 1e-6
// reference: by hand. y is 5 until 1 and then falls; z jumps to 10 there and goes on rising.
model StateChangesHands "What keeps its value is what stands under der() in the new structure, and nothing else"
  Real x(start = 0), y;
  Real same(stateSelect = StateSelect.prefer), twice(stateSelect = StateSelect.prefer);
  Real z(start = 0, fixed = true);
initial equation
  x = 0;
equation
  if Mode.Second.active then
    der(y) = -1;
    x = y;
  else
    der(x) = 1;
    y = 5;
  end if;
  der(z) = 1;
  same = z;
  twice = 2*z;
statechart
  state Mode extends State;
    State First(isInitial = true), Second;
    transition First -> Second guard time >= 1 action z := 10; end transition;
  end Mode;
end StateChangesHands;
