// reference: in version 1 a Line gave y0 (1 + k), and since then it gives y0 + k
// run: -L ../../libraries/renamed Old
// expect: line.y at end = 8 +- 0
// expect: stderr has written for Parts 1,
// run: -L ../../libraries/renamed Older
// expect: line.y at end = 8 +- 0
// expect: wave.y at end = 1 +- 0
// run: -L ../../libraries/renamed Compatible
// expect: line.y at end = 5 +- 0
// expect: stderr lacks note
// run: -L ../../libraries/renamed Unmarked
// expect: line.y at end = 5 +- 0
// expect: stderr lacks note
// run: -L ../../libraries/renamed Faulty
// expect: exit 1
// expect: stderr lacks written for
// run: -L ../../libraries/renamed Lost
// expect: exit 1
// expect: stderr has 'Gone' cannot be converted.*build it from two Waves
model Old
  Parts.Line line(y0 = 2, k = 3);
  annotation(uses(Parts(version = "1")));
end Old;

model Older
  Parts.Line line(y0 = 2, k = 3);
  Parts.Oscillator wave;
  annotation(uses(Parts(version = "0.5")));
end Older;

model Compatible
  Parts.Line line(y0 = 2, k = 3);
  annotation(uses(Parts(version = "1.9")));
end Compatible;

model Unmarked
  Parts.Line line(y0 = 2, k = 3);
end Unmarked;

model Faulty
  Parts.Line line(y0 = 2, k = misspelt);
end Faulty;

model Lost
  Parts.Gone gone;
end Lost;
