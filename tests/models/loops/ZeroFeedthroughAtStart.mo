// reference: closed form; y = x = 2 at the start, and u = z begins at its start value 5
// run: --tstop 1
// expect: x at 0 = 2 +- 1e-12
// expect: z at 0 = 5 +- 1e-12
model ZeroFeedthroughAtStart "The initial system is not solved by dividing by a parameter that is zero"
  block Source
    Real z(start = 5);
  equation
    der(z) = -z;
  end Source;
  parameter Real d = 0;
  Real x(start = 1), y, z = source.z;
  Source source;
initial equation
  y = 2;
equation
  der(x) = z - x;
  y = x + d*z;
end ZeroFeedthroughAtStart;
