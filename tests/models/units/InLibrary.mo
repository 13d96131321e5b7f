// reference: closed form, x = cos(t)
// run: -L ../../libraries
// expect: spring.x at end = 0.54030231 +- 1e-4
// expect: stderr lacks units
model InLibrary "The user can do nothing about a library's units"
  Sloppy.Spring spring;
end InLibrary;
