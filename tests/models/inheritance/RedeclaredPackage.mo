// reference: by hand, the density is p / (R T)
// run:
// expect: air.density at end = 2 +- 1e-12
// expect: helium.density at end = 0.25 +- 1e-12
model RedeclaredPackage "What a base package declares sees what its heirs redeclare"
  partial package Fluid
    replaceable record State
    end State;
    replaceable partial function density
      input State state;
      output Real d;
    end density;
  end Fluid;
  package Gas
    extends Fluid;
    constant Real R = 250;
    redeclare record extends State
      Real p, T;
    end State;
    redeclare function extends density
    algorithm
      d := state.p / (R * state.T);
    end density;
  end Gas;
  model Vessel
    replaceable package Medium = Fluid;
    Medium.State state;
    Real density = Medium.density(state);
  end Vessel;
  Vessel air(redeclare package Medium = Gas, state(p = 1e5, T = 200));
  Vessel helium(redeclare package Medium = Gas(R = 2000), state(p = 1e5, T = 200));
end RedeclaredPackage;
