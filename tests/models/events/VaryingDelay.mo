// reference: closed form, t - lag = 0.75 t - 0.1, which is 0.5 at 0.8
// run: --tstop 2 --tolerance 1e-8
// expect: wave at 1 = 0.21511998809 +- 1e-7
// expect: tArrival at end = 0.8 +- 1e-9
// run: --tstop 5
// expect: exit 3
// expect: stderr has VaryingDelay\.mo:\d+:.*time of delay
// expect: time at end = 3.6 +- 1e-4
model VaryingDelay "A delay that grows passes a jump on as an event, and fails beyond its maximum"
  Real lag = 0.1 + 0.25 * time;
  Real wave = delay(sin(10 * time), lag, 1);
  Real step = delay(if time >= 0.5 then 1.0 else 0.0, lag, 1);
  discrete Real tArrival(start = -1, fixed = true);
equation
  when step > 0.5 then
    tArrival = time;
  end when;
end VaryingDelay;
