// reference: specification 4.9.5; an enumeration without a start value begins at its min
// run:
// expect: first at end = 3 +- 0
// expect: second at end = 2 +- 0
model NewKeepsLeastLiteral "A start value that one 'new' gives leaves the default of another alone"
  type Gear = enumeration(back, low, high);

  model Box
    Gear gear(min = Gear.low);
  equation
    when time > 2 then
      gear = Gear.high;
    end when;
  end Box;

  dynamic Box box;
  Integer first(start = 0), second(start = 0);
statechart
  state Garage extends State;
    State Start(isInitial = true), Given, Silent, Done;
    transition Start -> Given action
      box := new Box(gear.start = Gear.high);
      add(box);
    end transition;
    transition Given -> Silent guard time >= 0.3 action
      first := Integer(box.gear);
      remove(box);
      box := new Box();
      add(box);
    end transition;
    transition Silent -> Done guard time >= 0.6 action
      second := Integer(box.gear);
    end transition;
  end Garage;
end NewKeepsLeastLiteral;
