// reference: the specification has no such operator, and what is unsupported is refused by name
// run:
// expect: exit 4
// expect: stderr has does not support .*Connections.uniqueRoot
model UniqueRoot
  Real node = 1;
equation
  Connections.uniqueRoot(node, "two roots");
end UniqueRoot;
