// reference: closed form, read off the bindings
// run: --strict
// expect: plant.y at end = 6 +- 0
model RecordsFeedEachOther "A record is passed to a component, which tells it a size"
  record Data
    parameter Integer pumps;
    parameter Integer count;
    parameter Real flows[count] = fill(2, count);
  end Data;
  model Plant
    parameter Data data;
    parameter Integer count = data.pumps + 1;
    Real y = sum(data.flows);
  end Plant;
  parameter Data data(pumps = 2, count = plant.count);
  Plant plant(data = data);
end RecordsFeedEachOther;
