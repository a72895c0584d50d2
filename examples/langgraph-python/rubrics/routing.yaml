name: routing
criteria:
  right-specialist:
    check: { route: { include: { from: expected.route } } }
    role: critical
  right-tools:
    check: { tools: { include: { from: expected.tools } } }
    role: critical
