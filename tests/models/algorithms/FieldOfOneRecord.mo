// reference: specification, 11.1.2
// run: --strict
// expect: bins[2].level at end = 2 +- 1e-12
// expect: bins[3].level at end = 4 +- 0
model FieldOfOneRecord "The whole array is an output, so the other records keep their start values"
  record Bin
    Real level(start = 4);
    Real limit = 9;
  end Bin;
  Bin bins[3];
algorithm
  bins[2].level := 2*time;
end FieldOfOneRecord;
