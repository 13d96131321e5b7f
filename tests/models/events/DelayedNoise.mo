// reference: sin^2 + cos^2 - 1 is zero, and the square wave is 1 for half of the time
// run: --tstop 100.25 --max-step 0.1 --tolerance 1e-8
// expect: max noise <= 1e-12
// expect: min noise >= -1e-12
// expect: area at end = 50.25 +- 2e-3
model DelayedNoise "Rounding errors do not hold a delay up, and jumps without events are not taken for them"
  Real noise = delay(sin(time)^2 + cos(time)^2 - 1, 0.25);
  Real area(start = 0, fixed = true);
equation
  der(area) = delay(noEvent(if mod(time, 1) < 0.5 then 1 else 0), 0.25);
end DelayedNoise;
