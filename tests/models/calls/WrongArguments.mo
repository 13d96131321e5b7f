// run:
// expect: exit 1
// expect: stderr has too many arguments: 'area' takes 2
// expect: stderr has lacks an argument for 'height'
// expect: stderr has no input named 'hieght'
// expect: stderr has did you mean 'height'
// expect: stderr has 'width' of 'area' is given twice
// expect: stderr has argument 'height' of 'area' must be Real, but is Boolean
// expect: stderr has 'b' of 'dot' must be Real\[2\], but is Real\[3\]
model WrongArguments "Each way to call a function wrongly"
  function area
    input Real width, height;
    output Real y = width*height;
  end area;
  function dot
    input Real a[:], b[size(a, 1)];
    output Real y = a*b;
  end dot;
  Real y[6];
equation
  y[1] = area(1, 2, 3);
  y[2] = area(1);
  y[3] = area(1, hieght = 2);
  y[4] = area(1, width = 2);
  y[5] = area(1, true);
  y[6] = dot({1, 2}, {1, 2, 3});
end WrongArguments;
