// reference: closed form, read off the bindings
// run: RecordOfDefaults
// expect: r at end = 7.5 +- 1e-12
// expect: stderr has warning: the call of 'Resistance' lacks an argument for 'aging'
// run: RecordOfDefaults --strict
// expect: exit 1
// run: Incomplete
// expect: exit 1
// expect: stderr has error: the call of 'Cell' lacks an argument for 'series'
model RecordOfDefaults "A constructor's call leaves out a record whose fields all have defaults"
  record Aging
    parameter Real rate = 0.1, years = 5;
  end Aging;
  record Resistance
    parameter Real R0;
    parameter Aging aging(years = 15);
  end Resistance;
  parameter Resistance data = Resistance(R0 = 3);
  Real r = data.R0*(1 + data.aging.rate*data.aging.years);
end RecordOfDefaults;

model Incomplete
  record Cell
    parameter Real capacity;
    parameter RecordOfDefaults.Resistance series;
  end Cell;
  parameter Cell cell = Cell(capacity = 1);
end Incomplete;
