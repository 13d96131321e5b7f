within Std;
package Translational "Masses, springs and dampers along one axis"
  connector Flange "A point at which parts are joined"
    SIunits.Position s "Position";
    flow SIunits.Force f "Force on the part, along the axis";
  end Flange;

  partial model Compliant "A massless part whose force depends on how its two ends move apart"
    Flange a "One end";
    Flange b "The other end";
    SIunits.Length s_rel "Position of b, less that of a";
    SIunits.Force f "Tension";
  equation
    s_rel = b.s - a.s;
    a.f = -f;
    b.f = f;
  end Compliant;

  model Fixed "A point that does not move"
    parameter SIunits.Position s0 = 0 "Its position";
    Flange flange "What is held there";
  equation
    flange.s = s0;
  end Fixed;

  model Mass "A point mass"
    parameter SIunits.Mass m = 1 "Mass";
    Flange flange "Where forces act";
    SIunits.Position s(start = 0) "Position";
    SIunits.Velocity v(start = 0) "Velocity";
  equation
    s = flange.s;
    der(s) = v;
    m*der(v) = flange.f;
  end Mass;

  model Spring "A linear spring"
    extends Compliant;
    parameter SIunits.TranslationalSpringConstant c = 1 "Stiffness";
    parameter SIunits.Length s_rel0 = 0 "Length at rest";
  equation
    f = c*(s_rel - s_rel0);
  end Spring;

  model Damper "A linear damper"
    extends Compliant;
    parameter SIunits.TranslationalDampingConstant d = 1 "Force per speed";
  equation
    f = d*der(s_rel);
  end Damper;

  model Force "A force that follows a signal"
    Blocks.RealInput f(unit = "N") "The force, along the axis";
    Flange flange "What it pushes";
  equation
    flange.f = -f;
  end Force;

  model Sensor "Measures a position and a velocity"
    Flange flange "What is measured";
    Blocks.RealOutput s(unit = "m") "Position";
    Blocks.RealOutput v(unit = "m/s") "Velocity";
  equation
    s = flange.s;
    v = der(s);
    flange.f = 0;
  end Sensor;
end Translational;
