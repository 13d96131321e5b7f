// reference: specification 10.5; a subscript must lie within the array
// run:
// expect: exit 1
// expect: stderr has the subscript 3 is out of range: 'scales' has 2 elements
package Tools
  record Scale
    Real k = 2;

    function twice
      input Real u;
      output Real y = 2 * u;
    end twice;
  end Scale;

  constant Scale scales[2];

  function f
    input Real u;
    output Real y = scales[3].twice(u);
  end f;
end Tools;

model ElementOutOfRangeInFunction
  Real y = Tools.f(time);
end ElementOutOfRangeInFunction;
