// reference: closed form, read off the bindings
// run: PackageOfComponent
// expect: y at end = 4180 +- 1e-9
// expect: stderr has warning: cannot reach the class 'Medium' through 'pipe'
// run: PackageOfComponent --strict
// expect: exit 1
// expect: stderr has error: cannot reach the class 'Medium' through 'pipe'
model PackageOfComponent "A constant is taken from the package that a component was given"
  package Air
    constant Real cp = 1005;
  end Air;
  package Water
    constant Real cp = 4180;
  end Water;
  model Pipe
    replaceable package Medium = Air;
  end Pipe;
  Pipe pipe(redeclare package Medium = Water);
  Real y = pipe.Medium.cp;
end PackageOfComponent;
