// run:
// expect: exit 1
// expect: stderr has TextbookWhen\.mo:9:13: error
// expect: stderr has delete the ',' and the ';'
model TextbookWhen "A when clause as a textbook prints it"
  Real h(start = 1, fixed = true);
equation
  der(h) = -1;
  when h ≤ 0, then;
    reinit(h, 1);
  end when;
end TextbookWhen;
