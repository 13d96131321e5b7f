// run:
// expect: exit 0
// run: --set b.volts=110
// expect: exit 3
// expect: stderr has 'a.volts' and 'b.volts' are connected, but their values differ
model ParametersMustAgree
  connector Plug
    parameter Real volts = 230;
  end Plug;
  Plug a, b;
equation
  connect(a, b);
end ParametersMustAgree;
