// reference: closed form, by elliptic functions
// run:
// expect: phi at end = 0 +- 0.002
model LongClock "Ten thousand wide swings of a pendulum"
  Real phi(start = 2, fixed = true), w(start = 0, fixed = true);
equation
  der(phi) = w;
  der(w) = -sin(phi);
  annotation(experiment(StopTime = 83499.61670741666));
end LongClock;
