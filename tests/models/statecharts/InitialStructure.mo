// reference: closed form. T = 20 + t, U = 30 + t, and the level rests where 2 = level/2
// run: --tstop 6
// expect: T at end = 26 +- 1e-6
// expect: U at end = 36 +- 1e-6
// expect: level at 0 = 4 +- 1e-9
// expect: level at end = 4 +- 1e-6
// expect: entries at end = 1 +- 0
model InitialStructure "The equations that are initialised are those of the states that the charts start in"
  Real T(start = 20), U(start = 30, fixed = true), level;
  Integer entries(start = 0, fixed = true);
initial equation
  der(level) = 0;
equation
  if Pot.Heating.active then
    der(T) = 1;
  else
    T = 100;
  end if;
  if Plant.Pan.Heating.active then
    der(U) = 1;
  else
    U = 100;
  end if;
  if Plant.Tank.Filling.active then
    der(level) = 2 - level/2;
  else
    der(level) = -level/2;
  end if;
  when Pot.Heating.active then
    entries = pre(entries) + 1;
  end when;
statechart
  state Pot extends State;
    State Heating(isInitial = true), Boils;
    transition Heating -> Boils guard T >= 100 end transition;
  end Pot;
  state Plant extends State(isConcurrent = true);
    state PanStates extends State;
      State Start(isInitial = true), Heating, Boils;
      transition Start -> Heating end transition;
      transition Heating -> Boils guard U >= 100 end transition;
    end PanStates;
    state TankStates extends State;
      State Filling(isInitial = true), Draining;
      transition Filling -> Draining guard level > 5 end transition;
    end TankStates;
    PanStates Pan;
    TankStates Tank;
  end Plant;
end InitialStructure;
