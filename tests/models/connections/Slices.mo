// reference: each input equals the output that it is paired with
// run:
// expect: sinks[1].u[1] at end = 1 +- 0
// expect: sinks[2].u[1] at end = 2 +- 0
// expect: sinks[1].u[2] at end = 3 +- 0
// expect: sinks[2].u[2] at end = 4 +- 0
model Slices
  connector In = input Real;
  connector Out = output Real;
  block Source
    Out y[4] = {1, 2, 3, 4}*time;
  end Source;
  block Sink
    In u[2];
  end Sink;
  Source source;
  Sink sinks[2];
equation
  connect(source.y[1:2], sinks.u[1]);
  connect(source.y[end - 1:end], sinks[:].u[end]);
end Slices;
