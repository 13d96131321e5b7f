// reference: specification 12.4.4; it is an error to use or return a variable that has no value
// run:
// expect: stderr lacks value
// expect: y at end = 5.5 +- 1e-12
// run: --set forgets=1
// expect: exit 3
// expect: stderr has 'total' is read before it has been given a value
// run: --set forgets=2
// expect: exit 3
// expect: stderr has at time 0\.5.*'half' is read before
// run: --set forgets=3
// expect: exit 3
// expect: stderr has without having given its output 'y' a value
// run: --set forgets=4
// expect: exit 3
// expect: stderr has without having given each element of its output 'rest' a value
// run: --set forgets=5
// expect: exit 3
// expect: stderr has 'last' is read before
// run: --set forgets=6
// expect: exit 3
// expect: stderr has 'found' is read before
model UnsetLocal "Only a read that really happens before the assignment is an error"
  function f
    input Real u[:];
    input Integer forgets;
    output Real y;
    output Real rest[2], none[size(u, 1) - 2];
  protected
    Real total, half, last, never;
    Integer found;
    Real kept[:];
    Real steps = 0;
  algorithm
    if forgets <> 1 then
      total := 0;
    end if;
    for i in 1:size(u, 1) loop
      steps := steps + (if i > 1 or forgets == 5 then u[i] - last else 0);
      total := total + u[i];
      last := u[i];
      kept := cat(1, kept, {last});
    end for;
    for i in 1:size(u, 1) loop
      if u[i] >= last and forgets <> 6 then
        found := i;
        break;
      end if;
    end for;
    if forgets <> 2 or steps < 0.5 then
      half := steps / 2;
    end if;
    if forgets <> 4 then
      rest := {sum(if i > 2 then never else 0 for i in 1:size(u, 1)), 0};
    end if;
    if forgets == 3 or (forgets < 0 and never > 0) then
      return;
    end if;
    y := total + half + found;
  end f;

  parameter Integer forgets = 0;
  Real y = f({time, 2 * time}, forgets);
end UnsetLocal;
