// reference: by hand
// run:
// expect: leak at end = 3 +- 0
model FlowOutsideConnector "Only in a connector is an unconnected flow set to zero"
  flow Real leak = 3;
end FlowOutsideConnector;
