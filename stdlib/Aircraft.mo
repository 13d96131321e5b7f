within;
model Aircraft = Std.Flight.Aircraft
  "A fuselage between two elastic wings, of which a gust lifts the right";
