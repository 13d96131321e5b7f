// reference: counted by hand, one tick a second. v rises by 2 to 6 (t = 2) and falls to 0 (t = 8).
// c counts at t = 9 and 19, and d is active from 20. In parallel x counts to 21 (t = 20), and y follows.
// Both machines are final at 21, so rest adds 5 from 22 on. At 26 all starts again, from v = 20.
// run: --tstop 30
// expect: v at 2.5 = 6 +- 0
// expect: v at 8.5 = 0 +- 0
// expect: v at 9.5 = 0 +- 0
// expect: v at 10.5 = 2 +- 0
// expect: work.count at 10.5 = 1 +- 0
// expect: work.count at 19.5 = 2 +- 0
// expect: activeState(work.d) at 20.5 = 1 +- 0
// expect: activeState(work.y) at 20.5 = 0 +- 0
// expect: activeState(work.y) at 21.5 = 1 +- 0
// expect: work.x.w at 2.5 = 6 +- 0
// expect: activeState(work.y) at 22.5 = 0 +- 0
// expect: v at 22.5 = 5 +- 0
// expect: v at 25.5 = 20 +- 0
// expect: work.y.j at 25.5 = 1 +- 0
// expect: v at 26.5 = 22 +- 0
// expect: work.count at 26.5 = 0 +- 0
// expect: work.x.i at 26.5 = 1 +- 0
// expect: work.y.j at 26.5 = 1 +- 0
// expect: v at 27.5 = 21 +- 0
// run: --tstop 70 --set synchronized=false
// expect: v at 22.5 = 5 +- 0
// expect: work.y.j at 47.5 = 1 +- 0
// expect: work.y.j at 48.5 = 2 +- 0
model NestedMachines "two parallel machines in a state, with a shared output and resets"
  parameter Boolean synchronized = true;
  block Add
    parameter Integer step;
    outer output Integer v;
  equation
    v = previous(v) + step;
  end Add;
  block Work
    block Count
      outer output Integer count;
    equation
      count = previous(count) + 1;
    end Count;
    block Empty
    end Empty;
    block Watch
      outer input Integer v;
      Integer i(start = 0) = previous(i) + 1, w = v;
    end Watch;
    block Wait
      Integer j(start = 0) = previous(j) + 1;
    end Wait;
    inner Integer count(start = 0);
    inner outer output Integer v;
    Add a(step = 2), b(step = -1);
    Count c;
    Empty d;
    Watch x;
    Wait y;
  equation
    initialState(a);
    transition(a, b, v >= 6, immediate = false);
    transition(b, c, v == 0, immediate = false);
    transition(c, a, true, immediate = false, priority = 2);
    transition(c, d, count >= 2, immediate = false);
    initialState(x);
    transition(x, y, x.i > 20, immediate = false, reset = false);
  end Work;
  inner Integer v(start = 0);
  Work work;
  Add rest(step = 5);
equation
  initialState(work);
  transition(work, rest, synchronized or activeState(work.d) and activeState(work.y),
             immediate = false, synchronize = synchronized);
  transition(rest, work, v >= 20 and sample(true, Clock(1)), immediate = false);
end NestedMachines;
