// reference: closed form; the mean of each group is its start + t, and its cells join it
// run: --tstop 2 --vars T[1,1],T[3,60],mean*
// expect: T[1,1] at end = 3.50833333 +- 1e-4
// expect: T[3,60] at end = 5.50833333 +- 1e-4
// run: --tstop 2 --vars T[1,1] --solver ida
// expect: T[1,1] at end = 3.50833333 +- 1e-4
model CoupledByTheirMean "stiff cells whose Jacobian is sparse only in the DAE form"
  parameter Integer n = 60;
  Real T[3, n](start = {{g + i / n for i in 1:n} for g in 1:3}, each fixed = true);
  Real mean[3] = {sum(T[g, :]) / n for g in 1:3};
equation
  for g in 1:3, i in 1:n loop
    der(T[g, i]) = 1e6 * (mean[g] - T[g, i]) + 1;
  end for;
end CoupledByTheirMean;
