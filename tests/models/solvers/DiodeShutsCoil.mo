// reference: closed form; the capacitor swings to twice the supply, and the diode keeps it there
// run: --tstop 14 --tolerance 1e-8
// expect: u at end = 2 +- 1e-4
model DiodeShutsCoil "turns very stiff at an event, while an explicit method runs"
  Real u(start = 0, fixed = true), i(start = 0, fixed = true), s;
  Boolean off = s < 0;
equation
  i = s*(if off then 1e-9 else 1);
  der(i) = 1 - u - s*(if off then 1 else 1e-9);
  der(u) = i;
end DiodeShutsCoil;
