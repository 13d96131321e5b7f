// run: --tstop 8 --interval 0.5
// expect: egg.Timer.Boiling.active at 0.5 = 1 +- 0
// expect: egg.Timer.Boiling.active at 2 is empty
// expect: boiling at 2 = 1 +- 0
// expect: exits at 2 = 0 +- 0
// expect: egg.Timer.Boiling.active at 4 = 1 +- 0
// expect: egg.tDone at 5 = 4.25 +- 1e-9
// expect: egg.ticks at 5 = 3 +- 0
// expect: egg.tDone at 7 = -1 +- 0
// expect: egg.Timer.Boiling.active at 7 = 1 +- 0
// expect: egg.ticks at 7 = 2 +- 0
// expect: exits at 7 = 0 +- 0
// reference: by hand. The egg boils from 0 to 1.25 and from 3.5 on, so it is done at 4.25. The
//   first one sees the ticks at 0, 1 and 4 while it boils; the second those at 6 and 7.
model Egg
  Real tDone(start = -1);
  Integer ticks(start = 0), exits(start = 0);
  event Boolean tick = sample(0, 1);
statechart
  state Timer extends State;
    state Pot extends State;
      exit action exits := exits + 1; end exit;
      State Counting(isInitial = true);
      transition Counting -> Counting event tick action ticks := ticks + 1; end transition;
    end Pot;
    Pot Boiling(isInitial = true);
    State Done;
    transition Boiling -> Done guard timeInState() >= 2 action tDone := time; end transition;
  end Timer;
end Egg;

model FrozenChart "A removed chart stands still with its clocks, but samples keep to absolute time"
  dynamic Egg egg;
  Boolean boiling = egg.Timer.Boiling.active;
  Integer exits = egg.exits;
statechart
  state Cook extends State;
    State Start(isInitial = true), On, Off, Again, Second;
    transition Start -> On action egg := new Egg(); add(egg); end transition;
    transition On -> Off guard time >= 1.25 action remove(egg); end transition;
    transition Off -> Again guard time >= 3.5 action add(egg); end transition;
    transition Again -> Second guard time >= 6 action egg := new Egg(); add(egg); end transition;
  end Cook;
end FrozenChart;
