package Shapes "A library stored as a folder"
  constant Real scale = 2;
end Shapes;
