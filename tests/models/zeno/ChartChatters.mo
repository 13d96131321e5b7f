// reference: closed form, x = 1 - t reaches the surface at 1
// run: --tstop 3
// expect: exit 3
// expect: time at end = 1 +- 1e-5
// expect: stderr has ChartChatters\.mo:\d+:.*chattering
model ChartChatters "Chattering through transitions is outside the rule for sliding"
  Real x(start = 1, fixed = true);
equation
  der(x) = if Relay.Down.active then -1 else 1;
statechart
  state Relay extends State;
    State Down(isInitial = true), Up;
    transition Down -> Up guard x < 0 end transition;
    transition Up -> Down guard x > 0 end transition;
  end Relay;
end ChartChatters;
