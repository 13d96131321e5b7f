// run:
// expect: exit 4
// expect: stderr has does not support event variables
model EventVariable
  event Boolean pressed = time > 0.5;
end EventVariable;
