// reference: closed form, the volume is that of the only component that gives one
// run:
// expect: probe.port.V at end = 5 +- 0
// expect: stderr has warning: .*each is a source
// run: --strict
// expect: exit 1
model OutputsBesideFlows "Both ends declare the volume as an output, and one computes it"
  connector Port
    Real c;
    flow Real r;
    output Real V;
  end Port;
  model Pool
    Port port(c = 1, V = 5);
  end Pool;
  model Probe
    Port port(r = 0);
  end Probe;
  Pool pool;
  Probe probe;
equation
  connect(pool.port, probe.port);
end OutputsBesideFlows;
