// reference: by hand. The events come at 0.1, 0.2, 0.3 and 0.4; each transition appends its digit.
// run: --tstop 1
// expect: trace at end = 243 +- 0
// expect: both at end = 1 +- 0
model Button
  parameter Real at;
  event Boolean pressed = time > at;
statechart
  state Lamp extends State;
    State Dark(isInitial = true), Lit;
    transition Dark -> Lit event pressed end transition;
  end Lamp;
end Button;

model NamedEvents "Events may be dotted and subscripted, and the charts of an array can be read at once"
  parameter Integer second = 2;
  Button button[2](at = {0.3, 0.4});
  event Boolean tick[2] = {time > 0.1, time > 0.2};
  Boolean both = min(button.Lamp.Lit.active);
  Integer trace;
statechart
  state Chart extends State;
    State A(isInitial = true);
    transition A -> A event tick[second] action trace := 10*trace + 2; end transition;
    transition A -> A event button[2].pressed action trace := 10*trace + 3; end transition;
    transition A -> A event button[1].pressed action trace := 10*trace + 4; end transition;
  end Chart;
end NamedEvents;
