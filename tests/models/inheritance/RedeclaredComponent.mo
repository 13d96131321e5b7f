// reference: by hand, y = 3 t^2 at t = 2
// run: --tstop 2
// expect: rig.source.y at end = 12 +- 1e-12
model RedeclaredComponent "The modifiers of the constraining type outlast a redeclaration"
  partial block Source
    parameter Real gain = 1;
    output Real y;
  end Source;
  block Ramp
    extends Source;
    parameter Real offset = 0;
  equation
    y = gain * time + offset;
  end Ramp;
  block Parabola
    extends Source;
  equation
    y = gain * time^2;
  end Parabola;
  model Rig
    replaceable Ramp source(offset = 1) constrainedby Source(gain = 3);
  end Rig;
  Rig rig(redeclare Parabola source);
end RedeclaredComponent;
