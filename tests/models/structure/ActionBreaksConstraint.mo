// run: --tstop 2 --interval 0.5
// expect: exit 3
// expect: stderr has ActionBreaksConstraint\.mo:15:.*cannot hold at time 1\b
// expect: stderr has Waiting -> Kicked
// run: --tstop 2 --interval 0.5 --set share=2
// expect: w2 at end = 6.8 +- 1e-5
// reference: by hand. With w2 = 2 w1 the torques give der(w1) = 1/5, and the kick adds 3 to w1.
model ActionBreaksConstraint "Without any change of structure, an action must still respect a gear"
  parameter Real share = 0;
  Real w1(start = 0, fixed = true), w2;
  Real tau;
equation
  der(w1) = 1 - 2*tau;
  der(w2) = tau;
  w2 = 2*w1;
statechart
  state Kick extends State;
    State Waiting(isInitial = true), Kicked;
    transition Waiting -> Kicked guard time >= 1 action
      w1 := w1 + 3;
      w2 := w2 + 3*share;
    end transition;
  end Kick;
end ActionBreaksConstraint;
