// reference: closed form, read off the bindings
// run: --strict
// expect: whole[1].y at end = 6 +- 0
// expect: whole[2].y at end = 20 +- 0
// expect: parts[2].y at end = 70 +- 0
model RedeclarationInArray "The modifiers of a redeclaration are split among the elements"
  record Cable
    parameter Real r = 1, c = 1;
  end Cable;
  model Line
    replaceable parameter Cable cable;
    Real y = cable.r*cable.c;
  end Line;
  parameter Cable cables[2] = {Cable(2, 3), Cable(4, 5)};
  Line whole[2](redeclare Cable cable = cables);
  Line parts[2](redeclare Cable cable(r = {6, 7}, c = 10));
end RedeclarationInArray;
