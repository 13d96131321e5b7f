// run:
// expect: exit 1
// expect: stderr has error.*(within more than|contains itself|deep)
model EndlessNesting
  model Branch
    parameter Integer level = 0;
    Branch left(level = level + 1) if level >= 0;
    Branch right(level = level + 1) if level >= 0;
  end Branch;
  Branch tree;
end EndlessNesting;
