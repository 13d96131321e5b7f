// reference: closed forms. x = exp(t^2/2 - 10 t) is 2e-22 at 10 and 1 at 20, and so is the
//   amplitude of Spiral. Switched falls and rises by exp(50). Seeded settles at 1e-18 and then
//   grows to 2e-18 exp(40).
// run: Decay --tstop 20
// expect: x at end = 1 +- 1e-4
// run: Decay --tstop 20 --tolerance 1e-6
// expect: x at end = 1 +- 0.02
// run: Decay --tstop 20 --solver bdf
// expect: x at end = 1 +- 0.02
// run: Spiral --tstop 20
// expect: x at end = 0.8623188723 +- 1e-4
// run: Spiral --tstop 20 --tolerance 1e-8
// expect: x at end = 0.8623188723 +- 1e-3
// run: Switched --tstop 100
// expect: x at end = -1 +- 1e-4
// run: Seeded --tstop 100
// expect: x at end = 0.4707705337 +- 1e-4
// run: Cells --tstop 20
// expect: x[40] at end = 1 +- 1e-4
model Decay "A state that decays by more than twenty powers of ten comes back"
  Real x(start = 1, fixed = true), T(start = 300, fixed = true);
equation
  der(x) = (time - 10)*x;
  der(T) = 290 - T;
end Decay;

model Spiral "So does an oscillation, which keeps changing its sign"
  Real x(start = 1, fixed = true), y(start = 0, fixed = true);
equation
  der(x) = (time - 10)*x - 5*y;
  der(y) = (time - 10)*y + 5*x;
end Spiral;

model Switched
  Real x(start = -1, fixed = true);
equation
  der(x) = if time < 50 then -x else x;
end Switched;

model Seeded "A tiny source decides from where it grows"
  Real x(start = 1, fixed = true);
equation
  der(x) = 1e-18 + (if time < 60 then -x else x);
end Seeded;

model Cells "A field fades as a whole"
  Real x[40](each start = 1, each fixed = true);
equation
  for i in 1:40 loop
    der(x[i]) = (time - 10)*x[i] + x[mod(i, 40) + 1] - x[i];
  end for;
end Cells;
