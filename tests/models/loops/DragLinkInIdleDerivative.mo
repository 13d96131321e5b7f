// reference: closed form, the law of cosines, with the follower turning once for each turn of the crank
// run: --tstop 300 --solver auto
// expect: follower at end = 5998.736020 +- 1e-3
// run: --tstop 300 --solver bdf
// expect: follower at end = 5998.736020 +- 1e-3
// run: --tstop 300 --solver ida
// expect: follower at end = 5998.736020 +- 1e-3
// run: --tstop 300 --solver rk4
// expect: follower at end = 5998.736020 +- 1e-3
model DragLinkInIdleDerivative "The loop feeds a derivative that gives no reason for short steps"
  parameter Real gain = 1e-30;
  Real crank(start = 0, fixed = true), wear(start = 1, fixed = true);
  Real coupler(start = -1.6), follower(start = -1);
equation
  der(crank) = 20;
  der(wear) = gain*follower;
  3*cos(crank) + 3.5*cos(coupler) - 4*cos(follower) = 1;
  3*sin(crank) + 3.5*sin(coupler) - 4*sin(follower) = 0;
end DragLinkInIdleDerivative;
