// run:
// expect: exit 4
// expect: stderr has OfAlgorithmWithDelay\.mo:7:.*does not support der\(\) of 'y'
model OfAlgorithmWithDelay "An algorithm that reads the past cannot be made a function"
  Real y;
  Real slope = der(y);
algorithm y := if time > 0.5 then delay(time, 0.1) else 0;
end OfAlgorithmWithDelay;
