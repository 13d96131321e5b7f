package Legacy "Written for the first version of Parts, in several files"
  import SI = Parts.SI;
  annotation(uses(Parts(version = "1.1")));
end Legacy;
