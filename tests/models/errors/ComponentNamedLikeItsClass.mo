// reference: specification 4.2; a component may not have the name of its type
// run:
// expect: exit 1
// expect: stderr has a component hides a class of the same name
type Speed = Real;

model ComponentNamedLikeItsClass
  Speed Speed = 1;
end ComponentNamedLikeItsClass;
