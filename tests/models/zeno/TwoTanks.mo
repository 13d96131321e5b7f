// reference: closed form, the tanks lose 0.5 together, so both are empty at 4
// run: --tstop 10
// expect: exit 3
// expect: time at end = 4 +- 1e-4
// expect: min a >= -1e-6
// expect: stderr has TwoTanks\.mo:\d+:.*Zeno
model TwoTanks "Switching that piles up is neither an impact nor sliding, and must not be missed"
  Real a(start = 1, fixed = true), b(start = 1, fixed = true);
  Boolean fillsA(start = true, fixed = true);
equation
  der(a) = (if fillsA then 1.5 else 0) - 1;
  der(b) = (if fillsA then 0 else 1.5) - 1;
  when b <= 0 then
    fillsA = false;
  elsewhen a <= 0 then
    fillsA = true;
  end when;
end TwoTanks;
