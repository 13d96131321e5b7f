// reference: the two ends are equal
// run:
// expect: b.value at end = 2 +- 0
// expect: stderr has warning: the connector 'Level' is not balanced
model SignalWithoutDirection
  connector Level
    Real value;
  end Level;
  Level a(value = 2*time), b;
equation
  connect(a, b);
end SignalWithoutDirection;
