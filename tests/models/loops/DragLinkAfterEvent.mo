// reference: closed form, the law of cosines, with the follower turning once for each turn of the crank
// run: --tstop 3000
// expect: follower at end = 50018.737364 +- 1e-3
model DragLinkAfterEvent "The crank suddenly turns 5000 times as fast"
  Real crank(start = 0, fixed = true);
  Real coupler(start = -1.6), follower(start = -1);
equation
  der(crank) = if time < 2000 then 0.01 else 50;
  3*cos(crank) + 3.5*cos(coupler) - 4*cos(follower) = 1;
  3*sin(crank) + 3.5*sin(coupler) - 4*sin(follower) = 0;
end DragLinkAfterEvent;
