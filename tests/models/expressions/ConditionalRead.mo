// run: --strict
// expect: exit 1
// expect: stderr has 'extra' is a conditional component
model ConditionalRead "Only a connect may name a conditional component"
  parameter Boolean hasExtra = true;
  Real extra = time if hasExtra;
  Real y = extra;
end ConditionalRead;
