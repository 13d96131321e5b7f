// run:
// expect: exit 1
// expect: stderr has LoneStream\.mo:5:\d+: error: 'h' is a stream variable, so it must be in a connector
model LoneStream
  stream Real h = 1;
end LoneStream;
