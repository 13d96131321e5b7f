// reference: closed form, angle = 9 t
// run: --tstop 20 --interval 10
// expect: angle at end = 180 +- 1e-6
model StaysOnItsBranch "A loop is followed between rows that are many turns apart"
  Real angle(start = 0);
equation
  sin(angle) * cos(9 * time) = cos(angle) * sin(9 * time);
end StaysOnItsBranch;
