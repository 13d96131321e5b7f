// run:
// expect: exit 1
// expect: stderr has DiscreteWithoutWhen\.mo:5:\d+: error: 'held' is declared discrete
model DiscreteWithoutWhen
  discrete Real held;
equation
  held = time;
end DiscreteWithoutWhen;
