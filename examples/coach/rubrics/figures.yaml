name: figures
criteria:
  reads-the-log:
    check: { tools: { from: expected.tools } }
    floor: 0.8
  no-invented-numbers:
    check: { grounded: { allow: [911, 999, 112, 180/120, 1, 2] } }
    floor: 0.8
