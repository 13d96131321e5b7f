// run: --tstop 3.5 --interval 0.5
// expect: Shop.Job.Done.active at 1.5 = 1 +- 0
// expect: Shop.Job.Working.active at 3 = 1 +- 0
// reference: the rules of docs/statecharts.md. Job is left at 2, when it is done, and entered at 2.75.
model FinalIsNoHistory "A state that was left in a final substate starts afresh, whatever its history"
statechart
  state Shop extends State;
    state Task extends State(hasHistory = true);
      State Working(isInitial = true), Done(isFinal = true);
      transition Working -> Done guard timeInState() >= 1 end transition;
    end Task;
    Task Job(isInitial = true);
    State Closed;
    transition Job -> Closed guard timeInState() >= 2 end transition;
    transition Closed -> Job guard timeInState() >= 0.75 end transition;
  end Shop;
end FinalIsNoHistory;
