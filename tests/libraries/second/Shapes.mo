package Shapes "Hidden by the library of this name earlier on the path"
end Shapes;
