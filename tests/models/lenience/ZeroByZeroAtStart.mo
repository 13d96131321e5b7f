// reference: closed form; the torque is 3 at any speed but 0, so w = 2 t
// run: -L ../../libraries
// expect: rotor.torque at 0 = 0 +- 0
// expect: rotor.w at end = 2 +- 1e-5
// expect: stderr has Motors\.mo:7:\d+: warning: at time 0: this divides 0 by 0
// run: -L ../../libraries --set rotor.offset=1
// expect: exit 3
// expect: stderr has division by zero
// run: -L ../../libraries --set divides=true
// expect: exit 3
// expect: stderr has ZeroByZeroAtStart\.mo:\d+:\d+: error: division by zero
model ZeroByZeroAtStart "0 / 0 is 0 at the start, but only in a library"
  parameter Boolean divides = false;
  Motors.Rotor rotor;
  Real own = if divides then sin(rotor.w) / rotor.w else 0;
end ZeroByZeroAtStart;
