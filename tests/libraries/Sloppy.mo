package Sloppy
  model Spring "Its mass of 1 kg is left out"
    parameter Real k(unit = "N/m") = 1;
    Real x(unit = "m", start = 1, fixed = true), v(unit = "m/s", fixed = true);
  equation
    der(x) = v;
    der(v) = -k * x;
  end Spring;
end Sloppy;
