// reference: closed form of x' = -2 x + time from 2: x = 2.25 exp(-2 t) + t/2 - 1/4
// run: --tolerance 1e-9
// expect: x at end = 0.55450439 +- 1e-6
// expect: y at end = 4 +- 1e-6
// run: Misspelt
// expect: exit 1
// expect: stderr has 'Constant'
package Constants
  constant Real two = 2;
end Constants;

type Level = Real(start = 3);

model Decay
  parameter Real k = 1;
  input Real u;
  Real x;
  Level y(fixed = true);
equation
  der(x) = -k*x + u;
  der(y) = 1;
end Decay;

model Misspelt = Decay(k = Constant.two, u = 0);
model Started = Decay(k = Constants.two, u = time, x(start = 2, fixed = true));

model ShortClassStart "modifiers of short classes that are outside any package"
  extends Started;
end ShortClassStart;
