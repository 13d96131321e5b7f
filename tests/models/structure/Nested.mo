// run: --tstop 6 --interval 0.5
// expect: hen.egg.age at 0.5 is empty
// expect: hen.egg.age at 1.5 = 0.5 +- 1e-6
// expect: hen.egg.age at 2.5 is empty
// expect: seen at 2.5 = 1 +- 1e-6
// expect: hen.egg.age at 3.5 = 1.5 +- 1e-6
// expect: hen.egg.age at 4.5 is empty
// expect: seen at 4.5 = 0 +- 0
// expect: hen.egg.age at 5.5 = 0.5 +- 1e-6
// expect: stderr lacks warning
// reference: by hand. The hen lays one second after she comes; she is away from 2 to 3, and is
//   replaced at 4.
model Egg
  Real age(start = 0, fixed = true);
equation
  der(age) = 1;
end Egg;

model Hen
  dynamic Egg egg;
statechart
  state Laying extends State;
    State Waiting(isInitial = true), Laid;
    transition Waiting -> Laid guard timeInState() >= 1 action egg := new Egg(); add(egg); end transition;
  end Laying;
end Hen;

model Nested "An instance within another is frozen with it, and dropped with it"
  dynamic Hen hen;
  Real seen = hen.egg.age;
statechart
  state Farm extends State;
    State Start(isInitial = true), Home, Away, Back, Replaced;
    transition Start -> Home action hen := new Hen(); add(hen); end transition;
    transition Home -> Away guard time >= 2 action remove(hen); end transition;
    transition Away -> Back guard time >= 3 action add(hen); end transition;
    transition Back -> Replaced guard time >= 4 action hen := new Hen(); add(hen); end transition;
  end Farm;
end Nested;
