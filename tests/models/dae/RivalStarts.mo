// reference: closed form, x = exp(-t) and p = sqrt(4 + t)
// run: --tstop 1
// expect: y at end = 0.36787944 +- 1e-4
// expect: p at end = 2.23606798 +- 1e-6
// expect: stderr has start value 2 of 'y' is ignored: .* 'x', which starts at 1
// expect: stderr has start value -1 of 'q' is ignored
// expect: stderr lacks of '(opposite|guess|twin)' is ignored
model RivalStarts "Aliases whose start values differ get a warning where the choice matters"
  Real x(start = 1), y(start = 2);
  Real p(start = 1), q(start = -1);
  Real agreed(start = 3), opposite(start = -3);
  Real given(start = 1, fixed = true), guess(start = 5);
  Real computed(start = 1), twin(start = 2);
equation
  der(x) = -x;
  y = x;
  p*q = 4 + time;
  q = p;
  der(agreed) = 1;
  opposite = -agreed;
  der(given) = 1;
  guess = given;
  computed = sin(time);
  twin = computed;
end RivalStarts;
