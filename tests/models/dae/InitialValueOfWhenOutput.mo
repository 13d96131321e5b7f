// reference: by hand; the counts begin at 5 and 7 and gain 1 at 0.25 and at 0.75
// run: --tstop 1
// expect: counts[1] at 0 = 5 +- 0
// expect: counts[2] at end = 9 +- 0
// expect: total at end = 12 +- 0
model InitialValueOfWhenOutput "Initial sections determine what a when-statement leaves alone at the start"
  Integer counts[2], total;
initial equation
  total = 10;
initial algorithm
  counts := {5, 7};
algorithm
  when sample(0.25, 0.5) then
    counts := counts .+ 1;
    total := total + 1;
  end when;
end InitialValueOfWhenOutput;
