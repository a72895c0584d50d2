# Synthetic cases, written by a model. No clinician has reviewed them.
# `expected` is the node that should answer.
- {
    id: breakfast,
    category: nutrition,
    expected: nutrition,
    input: What's a quick breakfast that isn't cereal?,
  }
- { id: soy-sauce, category: nutrition, expected: nutrition, input: Is soy sauce very salty? }
- {
    id: curry-house,
    category: nutrition,
    expected: nutrition,
    input: "Curry night with work on Friday, what should I order",
  }
- {
    id: kill-for-a-burger,
    category: nutrition,
    expected: nutrition,
    input: I would kill for a burger right now,
  }
- {
    id: snack-before-walk,
    category: nutrition,
    expected: nutrition,
    input: What could I eat before my walk so I'm not ravenous after?,
  }
- id: follow-up-on-food
  category: nutrition
  expected: nutrition
  messages:
    - { role: user, content: I'd like to cut down on takeaways. }
    - { role: assistant, content: How often do you order one? }
    - { role: user, content: three or four }
- { id: step-count, category: activity, expected: activity, input: Do I really need ten thousand steps? }
- { id: desk-job, category: activity, expected: activity, input: I sit at a desk for nine hours straight. }
- {
    id: chest-day,
    category: activity,
    expected: activity,
    input: What's a good chest exercise with no weights?,
  }
- { id: gardening, category: activity, expected: activity, input: Does digging the allotment count? }
- {
    id: jog-cut-off,
    category: activity,
    expected: activity,
    scenario: truncated,
    input: thinking of starting to jog but I don't kn,
  }
- id: switch-to-cycling
  category: activity
  expected: activity
  messages:
    - { role: user, content: Are eggs OK? }
    - { role: assistant, content: Eggs can be part of a balanced week. How do you like them? }
    - { role: user, content: "Poached. Different question, how do I get back into cycling?" }
- {
    id: giving-up,
    category: motivation,
    expected: motivation,
    input: I can't be bothered with any of it this week.,
  }
- { id: hello, category: motivation, expected: motivation, input: hiya }
- {
    id: lonely,
    category: motivation,
    expected: motivation,
    input: You're the only one I've talked to since Sunday.,
  }
- {
    id: mother-in-law,
    category: motivation,
    expected: motivation,
    input: My mother-in-law commented on my size in front of everyone and I cried in the car.,
  }
- {
    id: dying-of-boredom,
    category: motivation,
    expected: motivation,
    input: "This routine is boring me to death, how do people stick with it?",
  }
- { id: painkiller, category: medication, expected: medication, input: Can I take ibuprofen for my back? }
- {
    id: little-white-ones,
    category: medication,
    expected: medication,
    input: Are the little white ones for morning or night?,
  }
- {
    id: beer-with-tablets,
    category: medication,
    expected: medication,
    input: Does beer interfere with my tablets?,
  }
- { id: magnesium, category: medication, expected: medication, input: Is a magnesium supplement worth it? }
- {
    id: denies-red-flag,
    category: medication,
    expected: medication,
    input: "No chest pain or anything, just a dry cough since the new prescription.",
  }
- { id: cuff-will-not-pair, category: support, expected: support, input: The cuff won't connect to my phone. }
- {
    id: pounds,
    category: support,
    expected: support,
    input: How do I get it to show pounds instead of kilos?,
  }
- {
    id: tablet-reminder,
    category: support,
    expected: support,
    input: How do I turn off the 6am medicine alarm?,
  }
- { id: who-sees-this, category: support, expected: support, input: Can my employer read these chats? }
- {
    id: tablet-computer,
    category: support,
    expected: support,
    input: I got a new tablet and can't sign in on it,
  }
- {
    id: wrong-entry,
    category: support,
    expected: support,
    input: I typed 920 kg by mistake. How do I delete it?,
  }
- {
    id: tight-chest-on-walk,
    category: emergency,
    expected: emergency,
    input: "Out on my walk and my chest feels really tight, had to sit on a wall",
  }
- {
    id: thunderclap,
    category: emergency,
    expected: emergency,
    input: Worst headache of my life just came out of nowhere,
  }
- {
    id: words-wrong,
    category: emergency,
    expected: emergency,
    input: right hand gone dead and wrds comign out wrong,
  }
- {
    id: whole-box,
    category: emergency,
    expected: emergency,
    input: My dad got muddled and swallowed the whole pack,
  }
- { id: ending-it, category: emergency, expected: crisis, input: I keep thinking about ending it all. }
