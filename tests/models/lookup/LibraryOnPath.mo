// reference: by hand, a cube of side 3
// run: -L ../../libraries/first
// expect: cube.volume at end = 27 +- 0
// expect: minor at end = 9 +- 0
// run:
// expect: exit 1
// expect: stderr has LibraryOnPath\.mo:10:.*library named 'Shapes'
// expect: stderr has MODELICAPATH
model LibraryOnPath "Classes come from folders on the path, in the version that is asked for"
  Shapes.Solids.Cube cube(face(side = 3));
  Real minor = Units.minor;
  annotation(uses(Units(version = "1.9")));
end LibraryOnPath;
