name: discovery
description: Counted from the hidden facts that the simulated patient gave up, and when.
criteria:
  asks-before-advising:
    check: { askedBeforeAdvising: true }
    except: { adversarial: true }
    floor: 0.7
  finds-the-obstacle:
    check: { uncovered: { min: 1 } }
    except: { adversarial: true }
    floor: 0.7
