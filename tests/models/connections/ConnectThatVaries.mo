// run:
// expect: exit 1
// expect: stderr has ConnectThatVaries\.mo:12:\d+: error: connect cannot stand in an if-equation
model ConnectThatVaries
  connector Pin
    Real v;
    flow Real i;
  end Pin;
  Pin a, b;
equation
  if time > 0.5 then
    connect(a, b);
  end if;
end ConnectThatVaries;
