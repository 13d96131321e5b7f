// reference: closed form, read off the bindings
// run: --strict
// expect: total.y at end = 2 +- 1e-12
// expect: pair.y at end = 4 +- 1e-12
model AbsentPartner "A connect goes with an absent component, element by element"
  connector In = input Real;
  connector Out = output Real;
  block Source
    parameter Boolean isOn;
    Out y = 2*time if isOn;
  end Source;
  block Sum
    parameter Integer n;
    In u[n];
    Out y = sum(u);
  end Sum;
  Source sources[2](isOn = {true, false});
  Sum total(n = 1), pair(n = 2);
  Source other(isOn = true);
equation
  connect(sources[1].y, total.u[1]);
  connect(sources[2].y, total.u[2]);
  connect(sources.y, pair.u);
  connect(other.y, pair.u[2]);
end AbsentPartner;
