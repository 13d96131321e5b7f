// minimo simulate examples/vanderpol.mo
// minimo simulate examples/vanderpol.mo --set mu=1000 --tstop 3000    (stiff)
model VanDerPol "An oscillator that is driven near rest and damped far from it"
  parameter Real mu = 0.1 "Strength of the nonlinear damping";
  Real y1(start = 1, fixed = true) "Position";
  Real y2(start = 0, fixed = true) "Speed";
equation
  der(y1) = y2;
  der(y2) = mu * (1 - y1^2) * y2 - y1;
  annotation(experiment(StopTime = 50));
end VanDerPol;
