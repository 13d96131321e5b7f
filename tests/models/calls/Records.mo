// reference: by hand
// run:
// expect: reading.value at end = 1 +- 0
// expect: reading.isValid at end = 1 +- 0
// expect: doubled.value at end = 2 +- 0
// expect: pair[2].value at end = 6 +- 0
model Records "Constructors keep each field's variability; records pass through calls whole"
  record Reading
    Real value;
    Boolean isValid = true;
  end Reading;
  record Point
    Real value;
  end Point;
  function double
    input Point p;
    output Point q = Point(2*p.value);
  end double;
  Reading reading = Reading(time);
  Point doubled = double(Point(value = time));
  Point pair[2] = double({Point(time), Point(3)});
end Records;
