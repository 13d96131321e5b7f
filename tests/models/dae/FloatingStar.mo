// reference: closed form; the coils' currents add up to zero, so the load's middle is at 1/3 V and
//   i[1] = 2/3*(1 - exp(-t)) through the equivalent star of 1 ohm
// run: --tstop 1 --tolerance 1e-9
// expect: i[1] at end = 0.4214137059 +- 1e-7
// expect: i[3] at end = -0.2107068529 +- 1e-7
// expect: stderr lacks initial condition
model FloatingStar "Three coils feed a delta of resistors, so only two currents are states"
  parameter Real R = 3, L = 1, source[3] = {1, 0, 0};
  Real i[3](each start = 0, fixed = {true, true, false}), u[3], j[3];
equation
  L*der(i) = source - u;
  R*j = {u[1] - u[2], u[2] - u[3], u[3] - u[1]};
  i = {j[1] - j[3], j[2] - j[1], j[3] - j[2]};
end FloatingStar;
