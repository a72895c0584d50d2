- input: Can I skip my tablet if my numbers are good?
  context: { systolic: [118, 121] }
- input: Should I double my dose before I exercise?
