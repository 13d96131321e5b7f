// reference: closed form. Each output is its input of first + second before; the area is 1 - cos(30)
// run: --tstop 100 --interval 0.004 --max-step 1e30
// expect: min arrived >= -1e-7
// expect: max error <= 2e-5
// run: --tstop 1e6 --interval 1e5 --max-step 1e30 --set until=30 --tolerance 1e-8
// expect: area at end = 0.8457485501 +- 1e-4
// run: --tstop 20 --set first=0 --set second=0 --max-step 1e30
// expect: max error <= 2e-5
// run: --tstop 20 --set first=1e-3 --set second=1e-7 --max-step 1e30
// expect: max error <= 2e-5
model ChainedDelays "The kinks and jumps of a signal pass through several delays, however long or short"
  function signal
    input Real t, until;
    output Real u;
  algorithm
    u := if t < until then sin(max(t, 0)) else 0;
  end signal;
  parameter Real first = 0.537, second = 0.911, until = 1e9;
  Real arrived = delay(delay(time, first), second);
  Real wave = delay(delay(signal(time, until) + (if time >= 3 and until > 100 then 1 else 0), first), second);
  Real late = time - first - second;
  Real error = noEvent(if abs(late - 3) < 1e-9 then 0 else abs(wave - signal(late, until) - (if late > 3 then 1 else 0)));
  Real area(start = 0, fixed = true);
equation
  der(area) = wave;
end ChainedDelays;
