// reference: closed form; each pulse has the area 1, and the ramp 0.5 (100 - 70 - 0.01)^2
// run: --tstop 1e5 --interval 1e4 --max-step 1e30 --tolerance 1e-8
// expect: delayed at end = 1 +- 1e-4
// expect: carried at end = 1 +- 1e-4
// expect: flushed at end = 1 +- 1e-4
// expect: seen at end = 1 +- 0
// run: --tstop 100 --interval 100 --max-step 1e30 --tolerance 1e-8
// expect: delayed at end = 1 +- 1e-4
// expect: ramp at end = 449.70005 +- 1e-2
model PulseInTheRecord "No step passes over a pulse that comes out of a delay or a pipe, or outruns a short delay"
  Real pulse = if time > 10 and time < 10.01 then 200*(0.5 - abs(time - 10.005)/0.01)*2 else 0;
  Real echo = delay(pulse, 50);
  Real outlet, sludge, back[2];
  Real delayed(start = 0, fixed = true), carried(start = 0, fixed = true);
  Real flushed(start = 0, fixed = true), ramp(start = 0, fixed = true);
  Integer seen(start = 0, fixed = true);
equation
  (back[1], outlet) = spatialDistribution(pulse, 0, time/500, true, {0, 1}, {0, 0});
  (back[2], sludge) = spatialDistribution(0, 0, time/1000, true, {0, 0.3, 0.3001, 0.3002, 1}, {0, 0, 10, 0, 0});
  der(delayed) = echo;
  der(carried) = outlet;
  der(flushed) = sludge;
  der(ramp) = delay(max(0, time - 70), 0.01);
  when echo > 190 then
    seen = pre(seen) + 1;
  end when;
end PulseInTheRecord;
