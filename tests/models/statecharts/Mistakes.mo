// reference: the rules of docs/statecharts.md; each model breaks one.

// run: TwoInitial
// expect: exit 1
// expect: stderr has 'Chart' has two initial states, 'A' and 'B'
model TwoInitial
statechart
  state Chart extends State;
    State A(isInitial = true), B(isInitial = true);
  end Chart;
end TwoInitial;

// run: UnknownState
// expect: exit 1
// expect: stderr has 'Chart' has no substate 'Heeting'
// expect: stderr has did you mean 'Heating'
model UnknownState
statechart
  state Chart extends State;
    State A(isInitial = true), Heating;
    transition A -> Heeting end transition;
  end Chart;
end UnknownState;

// run: StateLiesDeeper
// expect: exit 1
// expect: stderr has write 'On.Low'
model StateLiesDeeper
statechart
  state Chart extends State;
    state Running extends State; State Low(isInitial = true); end Running;
    State Off(isInitial = true);
    Running On;
    transition Off -> Low end transition;
  end Chart;
end StateLiesDeeper;

// run: StateLiesOutside
// expect: exit 1
// expect: stderr has move this one to 'Chart'
model StateLiesOutside
statechart
  state Chart extends State;
    state Running extends State;
      State Low(isInitial = true);
      transition Low -> Off end transition;
    end Running;
    State Off(isInitial = true);
    Running On;
  end Chart;
end StateLiesOutside;

// run: UnknownEvent
// expect: exit 1
// expect: stderr has 'presed' is not declared
// expect: stderr has did you mean 'pressed'
model UnknownEvent
  event Boolean pressed = time > 1;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B event presed end transition;
  end Chart;
end UnknownEvent;

// run: NotAnEvent
// expect: exit 1
// expect: stderr has 'pressed' is not an event
// expect: stderr has event Boolean
model NotAnEvent
  Boolean pressed = time > 1;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B event pressed end transition;
  end Chart;
end NotAnEvent;

// run: ArrayAsEvent
// expect: exit 1
// expect: stderr has waits for one event
model ArrayAsEvent
  event Boolean pressed[2] = {time > 1, time > 2};
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B event pressed end transition;
  end Chart;
end ArrayAsEvent;

// run: RealEvent
// expect: exit 1
// expect: stderr has 'level' is an event, so it must be a Boolean variable
model RealEvent
  event Real level = time;
end RealEvent;

// run: UnknownClass
// expect: exit 1
// expect: stderr has there is no state class 'Pauze'
// expect: stderr has did you mean 'Pause'
model UnknownClass
statechart
  state Chart extends State;
    state Pause extends State; end Pause;
    Pauze A(isInitial = true);
  end Chart;
end UnknownClass;

// run: VariableInState
// expect: exit 1
// expect: stderr has there is no state class 'Real'
// expect: stderr has holds only states
model VariableInState
statechart
  state Chart extends State;
    Real x;
  end Chart;
end VariableInState;

// run: ArrayOfStates
// expect: exit 1
// expect: stderr has takes no prefix, size or condition
model ArrayOfStates
statechart
  state Chart extends State;
    State A[2];
  end Chart;
end ArrayOfStates;

// run: StateTwice
// expect: exit 1
// expect: stderr has the state 'A' is declared twice
model StateTwice
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    State A;
  end Chart;
end StateTwice;

// run: ClassTwice
// expect: exit 1
// expect: stderr has the state class 'S' is defined twice
model ClassTwice
statechart
  state Chart extends State;
    state S extends State; end S;
    state S extends State; end S;
  end Chart;
end ClassTwice;

// run: StateCalledActive
// expect: exit 1
// expect: stderr has no substate may have that name
model StateCalledActive
statechart
  state Chart extends State;
    State active(isInitial = true);
  end Chart;
end StateCalledActive;

// run: UnknownModifier
// expect: exit 1
// expect: stderr has has no 'isInital' to modify
// expect: stderr has did you mean 'isInitial'
model UnknownModifier
statechart
  state Chart extends State;
    State A(isInital = true);
  end Chart;
end UnknownModifier;

// run: VaryingModifier
// expect: exit 1
// expect: stderr has isInitial must be known before the simulation
model VaryingModifier
statechart
  state Chart extends State;
    State A(isInitial = time < 1);
  end Chart;
end VaryingModifier;

// run: InheritsFromItself
// expect: exit 1
// expect: stderr has inherits from itself
model InheritsFromItself
statechart
  state Chart extends State;
    state P extends Q; end P;
    state Q extends P; end Q;
    P A(isInitial = true);
  end Chart;
end InheritsFromItself;

// run: ContainsItself
// expect: exit 1
// expect: stderr has the state 'again' contains itself
model ContainsItself
statechart
  state Chart extends State;
    state P extends State; P again(isInitial = true); end P;
    P A(isInitial = true);
  end Chart;
end ContainsItself;

// run: NameTaken
// expect: exit 1
// expect: stderr has the name of the chart 'Chart' is already taken
model NameTaken
  Real Chart = 1;
statechart
  state Chart extends State;
  end Chart;
end NameTaken;

// run: BetweenRegions
// expect: exit 1
// expect: stderr has from one region of 'Chart.Both' to another
model BetweenRegions
statechart
  state Chart extends State;
    state Pair extends State(isConcurrent = true);
      State A, B;
      transition A -> B end transition;
    end Pair;
    Pair Both(isInitial = true);
  end Chart;
end BetweenRegions;

// run: StateAsValue
// expect: exit 1
// expect: stderr has 'Chart.A' is a state, not a value
// expect: stderr has write 'Chart.A.active'
model StateAsValue
  Boolean b = Chart.A;
statechart
  state Chart extends State;
    State A(isInitial = true);
  end Chart;
end StateAsValue;

// run: NumberAsGuard
// expect: exit 1
// expect: stderr has a guard must be Boolean
model NumberAsGuard
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B guard time end transition;
  end Chart;
end NumberAsGuard;

// run: GuardWithoutEvents
// expect: exit 1
// expect: stderr has a guard without an event must change only at events
model GuardWithoutEvents
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B guard noEvent(time > 0.5) end transition;
  end Chart;
end GuardWithoutEvents;

// run: GuardOfEquality
// expect: exit 1
// expect: stderr has causes no event
model GuardOfEquality
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B guard time == 0.5 end transition;
  end Chart;
end GuardOfEquality;

// run: ClockInEquation
// expect: exit 1
// expect: stderr has can be used only in the guard
model ClockInEquation
  Real age = timeInState();
statechart
  state Chart extends State;
    State A(isInitial = true);
  end Chart;
end ClockInEquation;

// run: AssignsParameter
// expect: exit 1
// expect: stderr has 'gain' is a parameter, so it cannot be assigned
// expect: stderr has note: it is declared here\n.*parameter Real gain
model AssignsParameter
  parameter Real gain = 1;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action gain := 2; end transition;
  end Chart;
end AssignsParameter;

// run: AssignsActive
// expect: exit 1
// expect: stderr has is set by transitions alone
model AssignsActive
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action Chart.A.active := true; end transition;
  end Chart;
end AssignsActive;

// run: AssignsWhatAWhenDoes
// expect: exit 1
// expect: stderr has this action assigns 'n', which an equation computes
model AssignsWhatAWhenDoes
  Integer n;
equation
  when time > 0.5 then n = 1; end when;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action n := 2; end transition;
  end Chart;
end AssignsWhatAWhenDoes;

// run: WhenInAction
// expect: exit 1
// expect: stderr has a when-statement cannot stand in an action
model WhenInAction
  Integer n;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action when time > 1 then n := 2; end when; end transition;
  end Chart;
end WhenInAction;

// run: ReinitInAction
// expect: exit 1
// expect: stderr has an action restarts a state by assigning it
model ReinitInAction
  Real x;
equation
  der(x) = 1;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action reinit(x, 0); end transition;
  end Chart;
end ReinitInAction;

// run: StateByItsOwnName
// expect: exit 1
// expect: stderr has as in 'Chart.A.active'
model StateByItsOwnName
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B guard A.active end transition;
  end Chart;
end StateByItsOwnName;

// run: DelayInAction
// expect: exit 1
// expect: stderr has 'delay' cannot be used in an action
model DelayInAction
  Real x;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action x := delay(time, 1); end transition;
  end Chart;
end DelayInAction;

// run: InitialInAction
// expect: exit 1
// expect: stderr has 'initial' cannot be used in an action
model InitialInAction
  Boolean b;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action b := initial(); end transition;
  end Chart;
end InitialInAction;

// run: UnknownRateInAction
// expect: exit 1
// expect: stderr has reads der\(y\), which no equation computes
model UnknownRateInAction
  Real x, y = time;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action x := der(y); end transition;
  end Chart;
end UnknownRateInAction;

// run: Unreached
// expect: exit 0
// expect: stderr has warning: the state 'Chart.C' is never reached
// expect: stderr has warning: the state 'Chart.D' is never reached
// expect: stderr lacks 'Chart.B'
model Unreached
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    State C, D;
    transition A -> B end transition;
    transition C -> D end transition;
  end Chart;
end Unreached;

// run: EnteredOnlyFromTheSide
// expect: exit 0
// expect: stderr has 'Chart.On.Low' is never reached
// expect: stderr lacks 'Chart.On' is
model EnteredOnlyFromTheSide
statechart
  state Chart extends State;
    state Running extends State; State Low(isInitial = true), High; end Running;
    State Off(isInitial = true);
    Running On;
    transition Off -> On.High end transition;
  end Chart;
end EnteredOnlyFromTheSide;

// run: LeavesFinalState
// expect: exit 0
// expect: stderr has warning: this transition is never taken
// expect: Chart.B.active at end = 1 +- 0
model LeavesFinalState
statechart
  state Chart extends State;
    State A(isInitial = true), B(isFinal = true);
    transition A -> B end transition;
    transition B -> A guard time > 0.5 end transition;
  end Chart;
end LeavesFinalState;
