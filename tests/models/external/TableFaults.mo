// run: -L ../../libraries/services --tstop 3
// expect: exit 3
// expect: stderr has u = 2\.\d+ lies outside the table, which goes from 0 to 2
// run: -L ../../libraries/services --set second=0
// expect: exit 3
// expect: stderr has must increase, but row 2 has 0 after 0
// run: -L ../../libraries/services --set column=3
// expect: exit 3
// expect: stderr has has no column 3: it has 2
// run: -L ../../libraries/services --set 'name="fromC"'
// expect: exit 3
// expect: stderr has usertab
model TableFaults
  import Services.*;
  parameter Real second = 2;
  parameter Integer column = 2;
  parameter String name = "NoName";
  parameter Curve table =
    Curve([0, 0; second, 1], extrapolation = 4, columns = {column}, name = name);
  Real y = curve(table, 1, time);
end TableFaults;
