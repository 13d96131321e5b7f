within Shapes.Solids;
model Cube
  Square face;
  Real volume = face.area * face.side;
end Cube;
