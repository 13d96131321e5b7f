// run: --tstop 512 --interval 64 --tolerance 1e-8 --stats
// expect: bit[1].x at end = 256 +- 1e-4
// expect: bit[5].x at end = 256 +- 1e-4
// expect: bit[9].x at end = 256 +- 1e-4
// expect: bit[9].y at 320 = 2 +- 1e-6
// expect: stderr has structures: +5\d\d\b
// reference: by hand. In a Gray code every bit is set for half of the time.
model Bit
  parameter Real first;
  Real x(start = 0, fixed = true), y;
  event Boolean flip = sample(first, 2*first);
equation
  if Value.Set.active then
    y^3 + y = 10;
    der(x) = y - 1;
  else
    y = 0;
    der(x) = 0;
  end if;
statechart
  state Value extends State;
    State Clear(isInitial = true), Set;
    transition Clear -> Set event flip end transition;
    transition Set -> Clear event flip end transition;
  end Value;
end Bit;

model ManyStructures "A run goes on through more structures than it keeps"
  Bit bit[9](first = {2^(i - 1) for i in 1:9});
end ManyStructures;
