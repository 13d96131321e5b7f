package Careless "A library that leaves out each"
  model Cells
    Real x[2](start = 3, fixed = true);
  equation
    der(x) = {1, 2};
  end Cells;
end Careless;
