// reference: closed form, read off the bindings
// run: TwoPotentials
// expect: y at end = 8 +- 1e-9
// expect: stderr has warning: .*(not balanced|connector of a block)
// run: TwoPotentials --strict
// expect: exit 1
// expect: stderr has error: .*(not balanced|connector of a block)
model TwoPotentials "One flow carries two potentials, in a connector of a block"
  connector Port
    flow Real q;
    Real salt, sand;
  end Port;
  model Inlet
    Port port(q = -2, salt = 3, sand = time);
  end Inlet;
  block Basin
    Port port;
  end Basin;
  Inlet inlet;
  Basin basin;
  Real y = basin.port.q*(basin.port.salt + basin.port.sand);
equation
  connect(inlet.port, basin.port);
end TwoPotentials;
