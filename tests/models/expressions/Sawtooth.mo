// reference: closed form, each whole tooth has the area 0.3^2/2
// run: --tolerance 1e-9
// expect: area at end = 0.14 +- 1e-7
// expect: teeth at end = 3 +- 0
// expect: negative at end = -0.1 +- 1e-9
model Sawtooth "mod, rem and integer of a moving value jump at events"
  Real area(start = 0, fixed = true);
  Integer teeth = integer(time/0.3);
  Real negative = rem(-time, 0.3);
equation
  der(area) = mod(time, 0.3);
end Sawtooth;
