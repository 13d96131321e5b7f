// reference: closed form, the law of cosines, with the follower turning once for each turn of the crank
// run: --tstop 5000
// expect: follower at end = 198.628440 +- 1e-5
// run: --tstop 5e6
// expect: follower at end = 198.628440 +- 1e-5
model DragLinkAfterRest "A motion that begins and ends between two rows, without an event"
  Real crank = 100*(1 + tanh(time - 2004));
  Real coupler(start = -1.6), follower(start = -1);
equation
  3*cos(crank) + 3.5*cos(coupler) - 4*cos(follower) = 1;
  3*sin(crank) + 3.5*sin(coupler) - 4*sin(follower) = 0;
end DragLinkAfterRest;
