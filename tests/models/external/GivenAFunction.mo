// run: AsWritten
// expect: exit 1
// expect: stderr has cannot be given a function, such as 'twice'
// run: ByDefault
// expect: exit 1
// expect: stderr has cannot be given a function, such as 'twice'
package GivenAFunction
  partial function Curve
    input Real x;
    output Real y;
  end Curve;
  function twice
    extends Curve;
  algorithm
    y := 2 * x;
  end twice;

  model AsWritten
    function integrate
      output Real area;
    external "C" area = integrate(twice);
    end integrate;
    Real area = integrate();
  end AsWritten;

  model ByDefault
    function integrate
      input Curve f;
      output Real area;
    external "C";
    end integrate;
    Real area = integrate(twice);
  end ByDefault;
end GivenAFunction;
