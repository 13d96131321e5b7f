// reference: counted by hand. After 61.0005 s there have been 62, 61001 and 2 ticks.
// run: --tstop 61.0005 --no-event-rows
// expect: seconds at end = 1 +- 0
// expect: thousandths at end = 0 +- 0
// expect: minutes at end = 1 +- 0
model WallClock "rates that differ by a factor of 60000 stay in step"
  Integer one = sample(1, Clock(1));
  Integer seconds(start = -1) = mod(previous(seconds) + one, 60);
  Integer thousandths(start = -1) = mod(previous(thousandths) + superSample(one, 1000), 1000);
  Integer minutes(start = -1) = mod(previous(minutes) + subSample(one, 60), 60);
end WallClock;
