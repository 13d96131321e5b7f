// reference: closed form, the law of cosines, with the follower turning once for each turn of the crank
// run: --tstop 1
// expect: follower at end = 19.307795 +- 1e-5
// run: --tstop 1000 --interval 500
// expect: follower at 500 = 9999.012827 +- 1e-5
// expect: follower at end = 19999.201410 +- 1e-5
// run: --tstop 157.07963267948963
// expect: follower at end = 3140.527506 +- 1e-5
model DragLinkWithoutStates "No turn is lost, even if the rows are exactly one turn apart"
  Real crank = 20*time;
  Real coupler(start = -1.6), follower(start = -1);
equation
  3*cos(crank) + 3.5*cos(coupler) - 4*cos(follower) = 1;
  3*sin(crank) + 3.5*sin(coupler) - 4*sin(follower) = 0;
end DragLinkWithoutStates;
