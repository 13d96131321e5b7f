model Mesh "Connects, a nonlinear loop, and a stiff part whose Jacobian is sparse but has no band"
  connector Pin
    Real v;
    flow Real i;
  end Pin;
  model Drain
    Pin p;
  equation
    p.i = p.v + p.v^3;
  end Drain;
  model Feed
    Pin p;
  equation
    p.v - p.i = 2 + time;
  end Feed;
  constant Integer n = 40;
  Drain drain;
  Feed feed;
  Real hub(start = 0, fixed = true), rim[n](each start = 1, each fixed = true);
equation
  connect(drain.p, feed.p);
  der(hub) = drain.p.v + sum(rim) - n*hub;
  for k in 1:n loop
    der(rim[k]) = 1e5*(hub - rim[k]);
  end for;
  when hub > 0.1 then
    terminate("the hub is at " + String(hub, format = ".2f"));
  end when;
end Mesh;
