package Parts "Version 2 of a library, in which much has been renamed"
  package Units
    type Length = Real(unit = "m");
    type Temperature = Real(unit = "K");
  end Units;

  function twice
    input Real value;
    output Real y = 2*value;
  end twice;

  block Wave
    parameter Real f = 1;
    parameter Boolean doubled = false;
    Real y = (if doubled then 2 else 1)*f;
  end Wave;

  block Line
    parameter Real y0 = 0, k = 0;
    Real y = y0 + k;
  end Line;

  model Rig
    Wave source;
  end Rig;
  annotation(version = "2", conversion(noneFromVersion = "1.9",
    from(version = {"1", "1.1"}, script = "modelica://Parts/convert.mos"),
    from(version = "0.5", to = "1", script = "modelica://Parts/earlier.mos")));
end Parts;
