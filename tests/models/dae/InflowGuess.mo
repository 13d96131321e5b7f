// reference: by hand; 1 kg/s at 4e5 and 3 kg/s at 8e5 mix to 7e5, at which the sources give just that
// run: --tstop 1
// expect: sink.h at end = 700000 +- 1e-3
// expect: drain at end = 4 +- 1e-9
model InflowGuess "A loop through inStream() begins from the stream variable's start value"
  connector Port
    Real p;
    flow Real m;
    stream Real h(start = 6.5e5);
  end Port;

  model Source
    parameter Real h;
    input Real m;
    Port port(h = h, m = -m);
  end Source;

  model Sink
    Port port(p = 1, h = 5e5);
    Real h = inStream(port.h);
  end Sink;

  function supply
    input Real h;
    output Real m;
  algorithm
    assert(h > 6e5 and h < 8e5, "outside the medium's range");
    m := 3 + ((h - 7e5)/1e6)^2;
  end supply;

  Source cold(h = 4e5, m = supply(sink.h)/3), hot(h = 8e5, m = supply(sink.h));
  Sink sink;
  Real drain = sink.port.m;
equation
  connect(cold.port, sink.port);
  connect(hot.port, sink.port);
end InflowGuess;
