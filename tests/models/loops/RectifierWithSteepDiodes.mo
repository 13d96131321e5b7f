// reference: closed form; with a resistive load, the current is max(0, u - 0.7) / 2, whose mean is
//   (20 cos(a) - 0.7 (pi - 2 a)) / (4 pi) with a = asin(0.07); the coil of 1 uH changes that by less than 1e-4
// run: --tstop 20
// expect: charge at end = 28.40901 +- 5e-3
// expect: min i >= -1e-3
// run: --tstop 200
// expect: charge at end = 284.0901 +- 5e-2
model RectifierWithSteepDiodes "The knee is passed in both directions, again and again"
  parameter Real Ron = 1e-5, Roff = 1e5, Uf = 0.7;
  Real i(start = 0, fixed = true), charge(start = 0, fixed = true), u;
equation
  1e-6*der(i) = 10*sin(6.283185307179586*time) - 2*i - u;
  i = if u > Uf then (u - Uf)/Ron + Uf/Roff else u/Roff;
  der(charge) = i;
end RectifierWithSteepDiodes;
