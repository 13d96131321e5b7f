// reference: closed form; 2e-6 times the integral of dp flows, until the valve closes at time 1
// run: -L ../../libraries --tstop 2
// expect: volume at end = 2e-7 +- 1e-11
model KneeAtEps "A library's valve closes although no piece holds in a tiny gap"
  CheckValves.Ideal valve(dp = 0.2*(1 - time));
  Real volume(start = 0, fixed = true);
equation
  der(volume) = valve.q;
end KneeAtEps;
