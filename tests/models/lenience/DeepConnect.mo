// reference: closed form, read off the equations
// run:
// expect: y at end = 3 +- 1e-6
// expect: stderr has warning: .*lies deeper
// run: --strict
// expect: exit 1
model DeepConnect "A load is connected to a node within a component, beside the load there"
  connector Pin
    Real v;
    flow Real i;
  end Pin;
  model Source
    Pin p(i = -6);
  end Source;
  model Load
    Pin p;
  equation
    p.v = p.i;
  end Load;
  model Board
    Source source;
    Load load;
  equation
    connect(source.p, load.p);
  end Board;
  Board board;
  Load extra;
  Real y = extra.p.v;
equation
  connect(board.source.p, extra.p);
end DeepConnect;
