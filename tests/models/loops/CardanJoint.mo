// reference: closed form, tan(driven) = tan(driving) / cos(bend); the shafts agree at every quarter turn
// run: --tstop 400
// expect: driven at end = 12566.370614 +- 1e-4
// expect: turns at end = 1999 +- 0
model CardanJoint "Solutions lie half a turn apart, and a relation reads the one that is followed"
  parameter Real bend = 1.2;
  Real driving = 10*3.141592653589793*time, driven(start = 0);
  Integer turns(start = 0, fixed = true);
equation
  sin(driven)*cos(driving)*cos(bend) = cos(driven)*sin(driving);
  when driven > 6.283185307179586*(pre(turns) + 1) + 1 then
    turns = pre(turns) + 1;
  end when;
end CardanJoint;
