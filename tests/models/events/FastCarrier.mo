// reference: closed form, sin(2 pi 50 t) is above 0.5 for a third of each of 1500 periods
// run: --tstop 30 --interval 1 --no-event-rows
// expect: rows = 31
// expect: pulses at end = 1500 +- 0
// expect: onTime at end = 10 +- 1e-4
model FastCarrier "A relation that turns many times between two rows, while the states see nothing"
  Boolean on = sin(314.1592653589793 * time) > 0.5;
  Integer pulses(start = 0, fixed = true);
  Real onTime(start = 0, fixed = true);
equation
  der(onTime) = if on then 1 else 0;
  when on then
    pulses = pre(pulses) + 1;
  end when;
end FastCarrier;
