// reference: each result holds the same random number twice, so the differences are zero
// run:
// expect: max gap <= 0
// expect: max drawn >= 1
model ImpureCalledOnce "However many equations share an impure call, it is made once"
  impure function rand
    output Integer value;
  external "C";
  end rand;
  impure function twice
    output Real first = rand();
    output Real others[2] = {first, first};
  end twice;
  parameter Real a(fixed = false), b[2](each fixed = false);
  Real drawn(start = 0, fixed = true), copies[2](each start = 0, each fixed = true);
  Real gap = abs(a - b[1]) + abs(a - b[2]) + abs(drawn - copies[1]) + abs(drawn - copies[2]);
initial equation
  (a, b) = twice();
equation
  when sample(0.1, 0.2) then
    (drawn, copies) = twice();
  end when;
end ImpureCalledOnce;
