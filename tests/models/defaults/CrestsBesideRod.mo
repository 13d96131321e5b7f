// reference: closed form, 800 (sin(a) - level a) with a = acos(level); one crest is 0.25 %
// run: --vars charge
// expect: charge at end = 7.54251e-4 +- 7.5e-7
// run: --vars charge --set level=0.999 --set rate=1e3
// expect: charge at end = 0.02385259 +- 2.4e-5
model CrestsBesideRod "BDF finds each of 400 narrow crests"
  parameter Real level = 0.9999, rate = 25000;
  Real charge(start = 0, fixed = true), T[40](each start = 1, each fixed = true);
equation
  der(charge) = max(0, abs(sin(time)) - level);
  der(T) = rate*(cat(1, {2}, T[1:39]) - T);
  annotation(experiment(StopTime = 400*3.141592653589793));
end CrestsBesideRod;
