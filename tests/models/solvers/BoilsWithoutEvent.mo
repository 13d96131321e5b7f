// reference: closed form; from time 1 on, h stays at 1, and the second branches hold for the share
//   1 / (1 + 1e-6) of the time.
// run: --tstop 101 --solver bdf --tolerance 1e-6
// expect: vapour at end = 100.9999 +- 1e-5
model BoilsWithoutEvent "A jump that makes no event, and is approached fast but left slowly"
  Real h(start = 0, fixed = true), vapour(start = 1, fixed = true), sensor(start = 0, fixed = true);
equation
  der(h) = noEvent(if h < 1 then 1 else -1e-6);
  der(vapour) = noEvent(if h < 1 then 0 else 1);
  der(sensor) = 1e4*(vapour - sensor);
end BoilsWithoutEvent;
