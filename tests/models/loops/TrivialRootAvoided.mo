// reference: closed form; with i = 0.5, the line gives v = 1 - 0.1 (0.5 + v / 2), so v = 0.95 / 1.05
// run: --tstop 1
// expect: v at 0 = 0.904761904762 +- 1e-9
// expect: v at end = 0.904761904762 +- 1e-9
model TrivialRootAvoided "The start value of a variable that tearing computes chooses the root"
  parameter Real R = 2, Rline = 0.1;
  Real shunt(start = 1e-16) "The current through a resistor beside the load";
  Real i(start = 1e-16) "The load's current";
  Real v(start = 1);
equation
  v = R * shunt;
  v = 1 - Rline * (i + shunt);
  v * i = 0.5 * v "The balance of power holds for v = 0 too";
end TrivialRootAvoided;
