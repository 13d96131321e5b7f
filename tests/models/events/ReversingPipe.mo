// reference: closed form. At the shift x = 2 sin(t) the inflow is sin(3 x), so the outlet shows sin(3 (x - 1))
//   once x has passed 1. On the way back, end 0 gives up what went in last, sin(3 x), down to x = 1
// run: --tstop 2.5 --interval 0.001 --max-step 1e30
// expect: max error <= 1e-5
// run: --tstop 2.5 --interval 0.1 --tolerance 1e-8
// expect: max error <= 1e-7
model ReversingPipe "spatialDistribution keeps the tolerance while its speed changes and turns"
  Real x = 2*sin(time);
  Boolean forward = cos(time) >= 0;
  Real out0, out1;
  Real error = noEvent(if forward then abs(out1 - sin(3*max(0, x - 1))) else abs(out0 - sin(3*x)));
equation
  (out0, out1) = spatialDistribution(sin(3*x), 0, x, forward, {0, 1}, {0, 0});
end ReversingPipe;
