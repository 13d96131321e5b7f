// reference: by hand
// run:
// expect: y at end = 3 +- 0
model Redeclared "A function that replaces another has its own inputs, each once"
  package Base
    replaceable function law
      input Real x;
      output Real y = x;
    end law;
  end Base;
  package Steep
    extends Base;
    redeclare function law
      input Real x;
      output Real y = 3*x;
    end law;
  end Steep;
  Real y = Steep.law(time);
end Redeclared;
