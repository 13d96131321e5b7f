// run: --tstop 1
// expect: exit 4
// expect: stderr has does not support an array of records
model ArrayOfRecords
  record Point
    Real x, y;
  end Point;
  function total
    input Point points[2];
    output Real sum;
  external "C" sum = total(points);
  end total;
  Real y = total({Point(time, 1), Point(2, 3)});
end ArrayOfRecords;
