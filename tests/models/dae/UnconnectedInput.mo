// run:
// expect: exit 1
// expect: stderr has too few equations|no value|not connected
// expect: stderr has gain\.u
model UnconnectedInput "An input that nothing supplies is named as the cause"
  connector In = input Real;
  block Gain
    In u;
    output Real y = 2*u;
  end Gain;
  Gain gain;
end UnconnectedInput;
