// run:
// expect: exit 1
// expect: stderr has WhenMissesAVariable\.mo:9:\d+: error: .*every branch must give 'b' a value
model WhenMissesAVariable
  Real a, b;
equation
  when time > 0.2 then
    a = 1;
    b = 1;
  elsewhen time > 0.4 then
    a = 2;
  end when;
end WhenMissesAVariable;
