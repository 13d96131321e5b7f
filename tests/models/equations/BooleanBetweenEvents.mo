// run:
// expect: exit 1
// expect: stderr has BooleanBetweenEvents\.mo:7:\d+: error: a value of type Boolean can change only at events
model BooleanBetweenEvents
  Boolean late;
equation
  late = noEvent(time > 0.5);
end BooleanBetweenEvents;
