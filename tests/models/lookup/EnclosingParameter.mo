// run:
// expect: exit 1
// expect: stderr has EnclosingParameter\.mo:8:.*'gain'.*only constants
// expect: stderr lacks unknown
model EnclosingParameter "A local class sees only the constants around it"
  parameter Real gain = 2;
  model Amplifier
    Real y = gain * time;
  end Amplifier;
  Amplifier amplifier;
end EnclosingParameter;
