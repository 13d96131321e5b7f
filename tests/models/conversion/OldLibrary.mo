// reference: the modifier in Legacy.Top
// run: -L ../../libraries/renamed
// expect: T at end = 7 +- 0
// expect: today at end = 7 +- 0
model OldLibrary "Is up to date itself, and sees the new names in a library that is not"
  extends Legacy.Top;
  Real today = wave.f;
  annotation(uses(Parts(version = "2")));
end OldLibrary;
