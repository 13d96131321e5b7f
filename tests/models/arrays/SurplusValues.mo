// run:
// expect: exit 1
// expect: stderr has modifier is Integer\[3\], but 'parts' has 2 elements
model SurplusValues "A modifier for an array of components has one value for each, and no more"
  model Part
    parameter Real mass;
  end Part;
  Part parts[2](mass = {1, 2, 3});
end SurplusValues;
