// reference: closed form
// run: --vars amplitude
// expect: amplitude at end = 0.1 +- 0.001
model HopfBesideRod "An oscillation fades by four powers of ten and returns, beside a stiff rod"
  Real x(start = 1.1, fixed = true), y(start = 1, fixed = true);
  Real growth = 0.002*(time - 100);
  Real amplitude = sqrt((x - 1)^2 + (y - 1)^2);
  Real T[40](each start = 1, each fixed = true);
equation
  der(x) = growth*(x - 1) - (y - 1);
  der(y) = growth*(y - 1) + (x - 1);
  der(T) = 5e4*(cat(1, {2}, T[1:39]) - T);
  annotation(experiment(StopTime = 200));
end HopfBesideRod;
