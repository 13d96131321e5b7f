// reference: counted by hand, one tick a second. The state starts again at the ticks 3 and 6.
// run: --tstop 5
// expect: active.y at 0.5 = 10 +- 0
// expect: active.y at 1.5 = 22 +- 0
// expect: active.y at 2.5 = 12 +- 0
// expect: active.y at 3.5 = 20 +- 0
model SelectedInState "previous() of a component that a varying subscript selects, after a reset too"
  block Counter
    parameter Integer step;
    Integer n(start = 10*step) = previous(n) + step;
  end Counter;
  block Active
    Counter counters[2](step = {1, 2});
    Integer k = 1 + mod(integer(sample(time, Clock(1))), 2);
    Integer y = previous(counters[k].n);
  end Active;
  Active active;
equation
  initialState(active);
  transition(active, active, ticksInState() >= 3, immediate = false);
end SelectedInState;
