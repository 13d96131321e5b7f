// reference: docs/statecharts.md; guards are read when a tick is over
// run: --tstop 2
// expect: Lamp.On.active at end = 0 +- 0
// expect: Bell.On.active at end = 1 +- 0
// expect: stderr has warning: at time 1.5 this guard is true only during a tick of sample\(\), so 'Off -> On'
// expect: stderr lacks Quiet
model GuardOnTick "A tick that reaches a guard, by whatever way, gets a warning"
  block Timer
    output Boolean y = sample(0.5, 1);
  end Timer;
  Timer timer;
  Boolean late = timer.y and time > 1;
  Integer count(start = 0, fixed = true);
equation
  when timer.y then
    count = pre(count) + 1;
  end when;
statechart
  state Lamp extends State;
    State Off(isInitial = true), On;
    transition Off -> On guard late end transition;
  end Lamp;
  state Bell extends State;
    State Quiet(isInitial = true), On;
    transition Quiet -> On guard count > 0 end transition;
  end Bell;
end GuardOnTick;
