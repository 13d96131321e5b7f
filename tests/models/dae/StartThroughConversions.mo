// reference: closed form; each state falls by 1 from where it begins
// run:
// expect: cup.celsius at 0 = 80 +- 1e-9
// expect: cup.energy at end = 1411.6 +- 1e-6
// expect: own at 0 = 5 +- 1e-9
// expect: rise at 0 = 0 +- 1e-9
// expect: muted at 0 = 0 +- 1e-9
model StartThroughConversions "A written start value serves for a state that has none of its own"
  package Units
    type Temperature = Real(start = 288.15);
  end Units;
  model Cup
    parameter Real capacity = 4;
    Real energy, celsius(start = 80);
    Units.Temperature kelvin;
  equation
    energy = capacity*kelvin;
    kelvin = celsius + 273.15;
    der(energy) = -1;
  end Cup;
  Cup cup;
  Real own(start = 5), twice(start = 1) = 2*own "the state's own start value wins";
  Real rise;
  Units.Temperature warmed = 300 + rise "the start value of a type is not meant for this variable";
  parameter Real gain = 0;
  Real muted, heard(start = 1) = gain*muted "it cannot be solved for the state";
equation
  der(own) = -1;
  der(rise) = -1;
  der(muted) = -1;
end StartThroughConversions;
