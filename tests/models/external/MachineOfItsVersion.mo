// reference: the constants that MSL 4.0.0 has
// run:
// expect: eps at end = 1e-15 +- 1e-25
// expect: inf at end = 1e60 +- 1e50
model Newer "Its version is not that of the model beside it"
  annotation(uses(Modelica(version = "4.1.0")));
end Newer;

model MachineOfItsVersion "A model for MSL 4.0 gets the round limits of that version"
  Real eps = ModelicaServices.Machine.eps;
  Real inf = ModelicaServices.Machine.inf;
  annotation(uses(Modelica(version = "4.0.0")));
end MachineOfItsVersion;
