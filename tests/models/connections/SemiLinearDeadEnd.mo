// reference: specification 3.7.4; with no flow, the two slopes are equal
// run:
// expect: tank.port.h at end = 7 +- 1e-12
model SemiLinearDeadEnd
  connector Port
    Real p, h;
    flow Real m, H;
  end Port;
  model Tank
    Port port(p = 1);
  equation
    port.H = semiLinear(port.m, port.h, 7*time);
  end Tank;
  Tank tank;
end SemiLinearDeadEnd;
