// run:
// expect: exit 1
// expect: stderr has FlowInBus\.mo:6:\d+: error: an expandable connector cannot itself hold the flow 'i'
model FlowInBus
  expandable connector Bus
    flow Real i;
  end Bus;
  Bus bus;
end FlowInBus;
