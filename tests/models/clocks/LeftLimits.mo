// reference: the definition of sample() as a left limit
// run: --tstop 0.45
// expect: sampled at 0 = 2 +- 1e-12
// expect: present at end = 5 +- 0
// expect: delayed at end = 4 +- 0
// expect: stepped at 0.25 = 0 +- 0
// expect: stepped at 0.35 = 1 +- 0
model LeftLimits "sample() reads the value before the event, and noClock() the newest one"
  Clock fast = Clock(0.1);
  Real y(start = 1), sampled = sample(y, fast);
  Real n(start = 0), present, delayed;
  Real stepped = sample(if time >= 0.2 then 1 else 0, fast);
initial equation
  der(y) = 0;
equation
  der(y) + y = 2;
  when fast then
    n = previous(n) + 1;
  end when;
  when subSample(fast, 2) then
    present = noClock(n);
    delayed = sample(hold(n));
  end when;
end LeftLimits;
