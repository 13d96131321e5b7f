// reference: Euler's methods by hand. x = 1 + 2 * 0.9^k; y and z add 0.2 (x + 1) with the new and the old x.
// run: --tstop 0.25
// expect: x at end = 2.62 +- 1e-12
// expect: y at end = 0.724 +- 1e-12
// expect: z at end = 0.8 +- 1e-12
model InferredMethod "a partition without a method takes that of its neighbour"
  Real x(start = 3, fixed = true), y(start = 0, fixed = true), z(start = 0, fixed = true);
equation
  der(x) = -x + sample(1, Clock(Clock(1, 10), "ExplicitEuler"));
  der(y) = subSample(x, 2) + sample(1, Clock(Clock(2, 10), "ImplicitEuler"));
  der(z) = subSample(x, 2) + 1;
end InferredMethod;
