// reference: counted by hand, with a tick each millisecond
// run: --tstop 0.03
// expect: activeState(a) at 0.0095 = 1 +- 0
// expect: activeState(b) at 0.0105 = 1 +- 0
// expect: b.ticks at 0.0105 = 1 +- 0
// expect: activeState(b) at 0.0145 = 1 +- 0
// expect: b.age at 0.0145 = 0.004 +- 0
// expect: activeState(c) at 0.0155 = 1 +- 0
// expect: activeState(c) at 0.0175 = 1 +- 0
// expect: activeState(d) at 0.0185 = 1 +- 0
// expect: d.ticks at 0.0195 = 2 +- 0
// expect: d.ticks at 0.0205 = 1 +- 0
model TicksInState "how long a state has been active, in delayed and in immediate transitions"
  block Timed
    Integer ticks = ticksInState();
    Real age = timeInState();
  end Timed;
  Timed a, b, c, d;
equation
  initialState(a);
  transition(a, b, sample(time, Clock(1, 1000)) > 0.0095);
  transition(b, c, ticksInState() >= 5, immediate = false);
  transition(c, d, timeInState() >= 0.003);
  transition(d, d, ticksInState() >= 2, immediate = false);
end TicksInState;
