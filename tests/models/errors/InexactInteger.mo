// reference: exact integer arithmetic; 48271^3 mod (2^31 - 1) = 1291394886
// run: --tstop 0.25
// expect: x at end = 1291394886 +- 0
// run: --tstop 0.25 --set a=1103515245
// expect: exit 3
// expect: stderr has an Integer beyond 2\^53.*: a \* pre\(x\)
model InexactInteger "the remainder of a product that has lost digits is refused"
  parameter Integer a = 48271;
  Integer x(start = 1, fixed = true);
equation
  when sample(0, 0.1) then
    x = mod(a * pre(x), 2147483647);
  end when;
end InexactInteger;
