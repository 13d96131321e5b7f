// reference: the specification's rule for semiLinear in a row: each joint has the upstream value, and at a flow of zero that of one end
// run: --tstop 3
// expect: left.port.h at 0.5 = 300 +- 1e-9
// expect: right.port.h at 0.5 = 300 +- 1e-9
// expect: min left.port.h >= 300
// expect: min right.port.h >= 300
// expect: left.port.h at 2.5 = 350 +- 1e-9
// expect: right.port.H at 2.5 = -175 +- 1e-9
model JunctionsInARow "Connections negate the flows, and the flow stops and then reverses"
  connector Port
    Real p, h;
    flow Real m, H;
  end Port;
  model Vessel
    parameter Real h;
    input Real p;
    Port port;
  equation
    port.p = p;
    port.H = semiLinear(port.m, port.h, h);
  end Vessel;
  model Pipe
    Port a, b;
  equation
    a.m = a.p - b.p;
    a.m + b.m = 0;
    a.H + b.H = 0;
    a.H = semiLinear(a.m, a.h, b.h);
  end Pipe;
  Vessel left(h = 300, p = max(0, 1 - time)), right(h = 350, p = max(0, time - 2));
  Pipe pipe;
equation
  connect(left.port, pipe.a);
  connect(pipe.b, right.port);
end JunctionsInARow;
