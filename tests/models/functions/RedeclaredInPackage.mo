// reference: the replacement triples
// run:
// expect: y at end = 3 +- 0
model RedeclaredInPackage
  partial package Base
    replaceable function scale
      input Real x;
      output Real y = x;
    end scale;
    model User
      Real y = scale(time);
    end User;
  end Base;
  package Triple
    extends Base;
    redeclare function scale
      input Real x;
      output Real y = 3*x;
    end scale;
  end Triple;
  extends Triple.User;
end RedeclaredInPackage;
