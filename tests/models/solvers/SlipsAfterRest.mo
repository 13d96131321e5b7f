// reference: closed form. The force exceeds the friction by a triangle of height 1 from 50 to 50.2,
//   which gives the speed 0.1. A force of at most 1 slows it, and the way is 47/2400.
// run: --tstop 1000 --interval 0.1
// expect: v at 50.2 = 0.1 +- 1e-6
// expect: v at end = 0 +- 1e-6
// expect: x at end = 0.0195833 +- 1e-6
model SlipsAfterRest "A body that sticks is pushed loose by a brief force"
  Real force = max(0, 2 - 10*abs(time - 50.1));
  Real x(start = 0, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = force - (if v > 0 then 1 elseif v < 0 then -1 else max(-1, min(1, force)));
end SlipsAfterRest;
