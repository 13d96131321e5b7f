// reference: by hand
// run:
// expect: area at end = 12 +- 0
// expect: second at end = 30 +- 0
// run: --set copy.width=5
// expect: area at end = 20 +- 0
model RecordBinding "The value of a whole record overrides the defaults of its fields"
  record Sheet
    parameter Real width = 1;
    parameter Real height = 1;
    final parameter Real area = width * height;
  end Sheet;
  parameter Sheet original(width = 3, height = 4);
  parameter Sheet copy = original;
  parameter Sheet pile[2] = {original, Sheet(5, 6)};
  Real area = copy.area;
  Real second = pile[2].area;
end RecordBinding;
