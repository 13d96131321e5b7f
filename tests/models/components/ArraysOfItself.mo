// run:
// expect: exit 1
// expect: stderr has error: this would have more than the limit
// expect: stderr lacks the model has more than the limit
model ArraysOfItself "is refused at once, and not only when millions of components have been made"
  ArraysOfItself a, b, v[3], i[3];
end ArraysOfItself;
