// reference: the mistake is in the modifier, and the component is right
// run: MistakeInModifier.InCondition
// expect: exit 1
// expect: stderr has no literal 'Stedy'
// expect: stderr lacks same number
// run: MistakeInModifier.InSize
// expect: exit 1
// expect: stderr has must be Boolean
// expect: stderr lacks do not agree
package MistakeInModifier
  type Init = enumeration(Free, Steady);
  model Lag
    parameter Init init = Init.Free;
    parameter Boolean isWide = false;
    parameter Boolean isSteady = init == Init.Steady;
    parameter Real k[:] = if isWide then {1, 2} else {1};
    Real x(start = 1);
  initial equation
    if isSteady then
      der(x) = 0;
    end if;
  equation
    der(x) = sum(k) - x;
  end Lag;
  model InCondition
    Lag lag(init = Init.Stedy);
  end InCondition;
  model InSize
    Lag lag(isWide = 1);
  end InSize;
end MistakeInModifier;
