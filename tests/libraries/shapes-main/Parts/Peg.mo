within Shapes.Parts;
model Peg
end Peg;
