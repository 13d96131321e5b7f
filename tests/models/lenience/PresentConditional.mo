// reference: closed form, read off the bindings
// run: PresentConditional
// expect: y at end = 2 +- 1e-9
// expect: stderr has warning: .*'left' is a conditional
// run: PresentConditional --strict
// expect: exit 1
// expect: stderr has error: .*'left' is a conditional
model PresentConditional "A conditional component is read where it is present"
  parameter Boolean hasLeft = true, hasRight = false;
  Real left = 2*time if hasLeft;
  Real right = 5*time if hasRight;
  Real y = (if hasLeft then left else 0) + (if hasRight then right else 0);
end PresentConditional;
