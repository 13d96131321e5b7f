// run: WrongMachines.NoInitialState
// expect: exit 1
// expect: stderr has has no initial state
// run: WrongMachines.TwoInitialStates
// expect: exit 1
// expect: stderr has both initial states
// run: WrongMachines.SamePriority
// expect: exit 1
// expect: stderr has two transitions from 'a' have the priority 1
// run: WrongMachines.NotAState
// expect: exit 1
// expect: stderr has 'b' is not a state
// run: WrongMachines.NotABlock
// expect: exit 1
// expect: stderr has must be an instance of a block
// run: WrongMachines.ParallelWriters
// expect: exit 1
// expect: stderr has can be active together
// run: WrongMachines.ImmediateLoop
// expect: exit 1
// expect: stderr has immediate = false
// run: WrongMachines.Conditional
// expect: exit 1
// expect: stderr has cannot stand in an if-equation
// run: WrongMachines.Continuous
// expect: exit 1
// expect: stderr has give the clock a method
package WrongMachines "each rule of state machines has its message"
  block Step
    outer output Integer v;
  equation
    v = previous(v) + 1;
  end Step;

  partial model Base
    inner Integer v(start = 0);
    Step a, b;
  end Base;

  model NoInitialState
    extends Base;
  equation
    transition(a, b, true);
  end NoInitialState;

  model TwoInitialStates
    extends NoInitialState;
  equation
    initialState(a);
    initialState(b);
  end TwoInitialStates;

  model SamePriority
    extends NoInitialState;
  equation
    initialState(a);
    transition(a, a, false);
  end SamePriority;

  model NotAState
    extends Base;
    Boolean on = activeState(b);
  equation
    initialState(a);
  end NotAState;

  model NotABlock
    extends Base;
  equation
    initialState(v);
  end NotABlock;

  model ParallelWriters
    extends Base;
  equation
    initialState(a);
    initialState(b);
  end ParallelWriters;

  model ImmediateLoop
    extends Base;
  equation
    initialState(a);
    transition(a, b, v > 3);
  end ImmediateLoop;

  model Conditional
    extends Base;
  equation
    if time > 1 then
      initialState(a);
    end if;
  end Conditional;

  model Continuous
    block Flow
      Real x;
    equation
      der(x) = 1;
    end Flow;
    Flow f;
  equation
    initialState(f);
  end Continuous;
end WrongMachines;
