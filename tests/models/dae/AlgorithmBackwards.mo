// reference: closed form; 3*x + 3 = 3 + 6*t, so x = 2*t, and the speed is 2
// run: --tstop 1
// expect: x at end = 2 +- 1e-8
// expect: speed at end = 2 +- 1e-8
model AlgorithmBackwards "An algorithm is solved for its input, and differentiated"
  Real x, y, speed;
equation
  y = 3 + 6*time;
  speed = der(x);
algorithm
  y := 0;
  for i in 1:3 loop
    y := y + x + 1;
  end for;
end AlgorithmBackwards;
