// reference: closed form; x[i] = t passes i/20, so the count's integral is the sum of 1 - i/20
// run: --tstop 1 --tolerance 1e-8
// expect: area at end = 8.1 +- 1e-6
model EventsInSums "Each relation in a long reduction makes its own event"
  Real x[12](each start = 0, each fixed = true);
  Real area(start = 0, fixed = true);
equation
  der(x) = ones(12);
  der(area) = sum(if x[i] > i/20 then 1 else 0 for i in 1:12);
end EventsInSums;
