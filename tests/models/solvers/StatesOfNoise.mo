// reference: closed form, the three phases add up to zero
// run: --tstop 1
// expect: total at end = 0 +- 1e-9
model StatesOfNoise "A state that integrates only rounding errors is not followed to six digits"
  constant Real third = 2.0943951023931953;
  Real total(start = 0, fixed = true);
equation
  der(total) = sum(100 * sin(314 * time + k * third) for k in 0:2);
end StatesOfNoise;
