// reference: by hand. Each clock counts the time for which it and its box have been added.
// run: --tstop 5 --interval 0.5
// expect: box[2].clock.t at 0.5 is empty
// expect: box[2].clock.t at 1.5 = 10.5 +- 1e-6
// expect: box[2].clock.t at 2.5 is empty
// expect: box[2].clock.t at 3.5 = 11.5 +- 1e-6
// expect: box[2].clock.t at 4.5 = 100.5 +- 1e-6
// expect: box[1].clock.t at end = 14 +- 1e-6
// expect: notes at end = 1 +- 0
model Clock
  Real t(fixed = true);
equation
  der(t) = 1;
end Clock;

model Box
  dynamic Clock clock;
statechart
  state Life extends State;
    State Empty(isInitial = true), Full;
    transition Empty -> Full guard timeInState() >= 1 action
      clock := new Clock(t(start = 10));
      add(clock);
    end transition;
  end Life;
end Box;

model PartsInParts "A part is present while all around it are, and a function may still be called add"
  function add
    input Real x;
  algorithm
    assert(x > 0, "not positive");
  end add;
  dynamic Box box[2];
  Integer k, notes;
statechart
  state Chart extends State;
    State A(isInitial = true), B, C, D, E;
    transition A -> B action
      for i in 1:2 loop
        box[i] := new Box();
      end for;
      add(box);
      k := 2;
    end transition;
    transition B -> C guard time >= 2 action remove(box[k]); add(k); notes := 1; end transition;
    transition C -> D guard time >= 3 action add(box[k]); end transition;
    transition D -> E guard time >= 4 action
      box[k].clock := new Clock();
      box[k].clock.t := 100;
      add(box[k].clock);
    end transition;
  end Chart;
end PartsInParts;
