// reference: closed form; y = x/2 + t below 1, so x = y gives 2*t; from 0.5 on y = 1 + t - 0.5
// run: --tstop 1
// expect: x at 0.25 = 0.5 +- 1e-8
// expect: x at end = 1.5 +- 1e-8
model AlgorithmInLoop "An algorithm with an event lies in an algebraic loop"
  Real x, y;
equation
  x^3 + x = y^3 + y;
algorithm
  y := x/2 + time;
  if time > 0.5 then
    y := 0.5 + time;
  end if;
end AlgorithmInLoop;
