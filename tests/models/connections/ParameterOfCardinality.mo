// reference: closed form; the driven shaft has w = 1 + 2 t
// run:
// expect: driven.shaft.w at end = 3 +- 1e-6
// expect: alone.shaft.w at end = 5 +- 0
// run: --set driven.hasInertia=false
// expect: driven.shaft.w at end = 5 +- 0
model ParameterOfCardinality "A parameter that counts connections selects a branch"
  connector Flange
    Real w;
    flow Real t;
  end Flange;
  model Pump
    parameter Boolean hasInertia = true;
    parameter Boolean isDynamic = cardinality(shaft) <> 0 and hasInertia;
    Flange shaft;
  initial equation
    if isDynamic then
      shaft.w = 1;
    end if;
  equation
    if isDynamic then
      der(shaft.w) = shaft.t;
    else
      shaft.w = 5;
    end if;
  end Pump;
  model Motor
    Flange shaft;
  equation
    shaft.t = -2;
  end Motor;
  Pump driven, alone;
  Motor motor;
equation
  connect(motor.shaft, driven.shaft);
end ParameterOfCardinality;
