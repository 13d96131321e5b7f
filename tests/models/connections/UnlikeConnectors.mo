// run:
// expect: exit 1
// expect: stderr has UnlikeConnectors\.mo:16:\d+: error: 'pin' and 'flange' cannot be connected
model UnlikeConnectors
  connector Pin
    Real v;
    flow Real i;
  end Pin;
  connector Flange
    Real s;
    flow Real f;
  end Flange;
  Pin pin;
  Flange flange;
equation
  connect(pin, flange);
end UnlikeConnectors;
