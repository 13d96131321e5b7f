// reference: closed form; at speed 2 the outlet shows the inlet of half a second before
// run: --tstop 2
// expect: outlet at 0.2 = 3 +- 1e-6
// expect: outlet at 1.5 = 0.8414709848 +- 1e-5
model Conveyor "spatialDistribution carries its initial profile out, and then its input"
  Real position(start = 0, fixed = true);
  Real inlet, outlet;
equation
  der(position) = 2;
  (inlet, outlet) = spatialDistribution(sin(time), 0, position, true, {0, 1}, {0, 5});
end Conveyor;
