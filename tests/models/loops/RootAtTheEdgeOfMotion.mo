// reference: closed form, q = sign(p) sqrt(|p|)
// run: --tstop 101.5
// expect: q at end = -1 +- 1e-8
model RootAtTheEdgeOfMotion "The slope of the solution is infinite at every reversal"
  Real p = sin(3.141592653589793*time), q;
equation
  q*abs(q) = p;
end RootAtTheEdgeOfMotion;
