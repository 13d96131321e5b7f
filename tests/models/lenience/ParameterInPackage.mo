// reference: closed form, read off the bindings
// run: ParameterInPackage
// expect: y at end = 18 +- 1e-9
// expect: stderr has warning: .*must be a constant
// run: ParameterInPackage --strict
// expect: exit 1
// expect: stderr has error: .*must be a constant
model ParameterInPackage "A package holds a parameter, which its function reads"
  package Data
    parameter Real k = 6;
    function twice
      output Real y = 2*k;
    algorithm
    end twice;
  end Data;
  Real y = Data.k + Data.twice();
end ParameterInPackage;
