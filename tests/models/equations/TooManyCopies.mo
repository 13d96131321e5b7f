// run:
// expect: exit 1
// expect: stderr has TooManyCopies\.mo:6:\d+: error: this loop would be written out 2000000000 times
model TooManyCopies
equation
  for i in 1:2000000000 loop
    when time > i then
      terminate("late");
    end when;
  end for;
end TooManyCopies;
