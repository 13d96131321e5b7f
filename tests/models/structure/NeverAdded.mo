// run: --tstop 2
// expect: stderr has NeverAdded\.mo:\d+:\d+: warning: .*'forgotten' was made and never added
// expect: stderr has warning: .*'replaced' was made and never added
// expect: stderr lacks 'used'|'unmade'
// reference: the rules of docs/statecharts.md.
model Part
  Real x = time;
end Part;

model NeverAdded "An instance that never takes part is reported, even one that a later new has dropped"
  dynamic Part forgotten, replaced, used, unmade;
statechart
  state Shop extends State;
    State Start(isInitial = true), Done;
    transition Start -> Done guard time > 1 action
      forgotten := new Part();
      replaced := new Part();
      replaced := new Part();
      add(replaced);
      used := new Part();
      add(used);
      remove(used);
    end transition;
  end Shop;
end NeverAdded;
