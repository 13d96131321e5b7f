// reference: from time 1 to 2, neither y = 0 nor y = 1 satisfies the equation
// run: --tstop 3
// expect: exit 3
// expect: stderr has no choice of .* at time 1\b
model RelayWithoutPosition "A jump is not taken for a knee"
  Real y;
equation
  y = if time - y > 1 then 1 else 0;
end RelayWithoutPosition;
