// run:
// expect: isRight at end = 1 +- 0
model InstanceName "getInstanceName gives the model's name and the path in it"
  model Tag
    String name = getInstanceName();
  end Tag;
  Tag tags[2];
  Boolean isRight = tags[2].name == "InstanceName.tags[2]";
end InstanceName;
