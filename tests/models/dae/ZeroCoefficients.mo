// reference: closed form; u = 1 - exp(-t) through both resistors, and i = 1 - u
// run: --tstop 1 --tolerance 1e-8
// expect: u at end = 0.6321205588 +- 1e-6
// expect: i at end = 0.3678794412 +- 1e-6
// run: --tstop 1 --set C=0
// expect: u at 0 = 1 +- 1e-12
// expect: i at end = 0 +- 1e-12
// run: --tstop 1 --set R=0 --set u.fixed=false
// expect: u at 0.5 = 1 +- 1e-12
// expect: i at end = 0 +- 1e-12
model ZeroCoefficients "A resistance or a capacitance of zero changes what is solved for, and is no division by zero"
  parameter Real R = 1, C = 1;
  Real u(start = 0, fixed = C > 0), i;
equation
  1 - u = R*i;
  C*der(u) = i;
end ZeroCoefficients;
