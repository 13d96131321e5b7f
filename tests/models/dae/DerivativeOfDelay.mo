// reference: closed forms; y = sin(t - 0.1), and the angle is sin(t/2)
// run: DerivativeOfDelay.Slope --tolerance 1e-8
// expect: slope at 0.05 = 0 +- 0
// expect: slope at end = 0.62160997 +- 1e-5
// expect: area at end = 0.78332691 +- 1e-6
// run: DerivativeOfDelay.VaryingTime --tolerance 1e-8
// expect: speed at end = 0.43879128 +- 1e-5
// run: DerivativeOfDelay.Second
// expect: exit 4
// expect: stderr has the derivative of delay
package DerivativeOfDelay
  model Slope
    Real y = delay(sin(time), 0.1), slope = der(y), area(start = 0, fixed = true);
  equation
    der(area) = slope;
  end Slope;

  model VaryingTime
    Real angle, speed;
  equation
    der(angle) = speed;
    angle = delay(sin(time), time/2, 1);
  end VaryingTime;

  model Second
    Real y = delay(sin(time), 0.1), slope = der(y), curvature = der(slope);
  end Second;
end DerivativeOfDelay;
