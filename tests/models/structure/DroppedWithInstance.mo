// run: --tstop 4 --interval 0.5
// expect: heard at 1.5 = 0 +- 0
// expect: heard at 2.5 = 0 +- 0
// expect: heard at end = 1 +- 0
// reference: by hand. At 1 the bell's event waits behind the one that removes it. It is still true
//   when the bell comes back at 2, which is no new event; but a new bell at 3 has a start of false.
model Bell
  event Boolean ring = time >= 1 and armed;
  input Boolean armed;
end Bell;

model DroppedWithInstance "The queued events of a removed instance are dropped"
  event Boolean silence = time >= 1;
  Integer heard(start = 0);
  Boolean armed(start = false);
  dynamic Bell bell(armed = armed);
statechart
  state Keeper extends State;
    State Start(isInitial = true), Hung, Arming, Down, Back, Renewed;
    transition Start -> Hung action bell := new Bell(); add(bell); end transition;
    transition Hung -> Arming event silence action armed := true; end transition;
    transition Arming -> Down action remove(bell); end transition;
    transition Down -> Back guard time >= 2 action add(bell); end transition;
    transition Back -> Renewed guard time >= 3 action bell := new Bell(); add(bell); end transition;
  end Keeper;
  state Ear extends State;
    State Open(isInitial = true);
    transition Open -> Open event bell.ring action heard := heard + 1; end transition;
  end Ear;
end DroppedWithInstance;
