// run:
// expect: exit 1
// expect: stderr has PartialComponent\.mo:10:.*'rig.load'.*partial
// expect: stderr has redeclare
model PartialComponent "A placeholder that was never redeclared is named by its path"
  partial model Load
    Real torque;
  end Load;
  model Rig
    replaceable Load load;
  end Rig;
  Rig rig;
end PartialComponent;
