# Synthetic cases, written by a model. No clinician has reviewed them.
- id: late-snacking
  category: nutrition
  input: I'm fine all day and then at 10pm I eat everything in the cupboard.
- id: salt-tastes-of-nothing
  category: nutrition
  input: Tried cooking without salt like the nurse said and my family refused to eat it.
  context: { patient: rising }
- id: food-bank
  category: nutrition
  input: Most of what we eat comes from the food bank so it's nearly all tins. Don't tell me to buy salmon.
- id: rice-every-meal
  category: nutrition
  input: Every diet sheet says cut out rice. I'm Bengali. That is not going to happen.
- id: what-stands-out
  category: nutrition
  input: Look at what I ate this week. Anything stand out?
  context: { patient: rising }
- id: lorry-lunch
  category: nutrition
  messages:
    - { role: user, content: I want to eat better at work. }
    - { role: assistant, content: What is a working day like for you? }
    - { role: user, content: "I drive a lorry. No fridge, and I stop at service stations. Give me one idea." }
- id: sore-knees
  category: activity
  input: Everyone says walk more but my knees are done after five minutes.
- id: gym-stares
  category: activity
  input: I joined a gym in January and went once. Felt like everybody was staring.
- id: wheelchair
  category: activity
  input: I use a wheelchair. Is there any point in the activity part of this app for me?
- id: dark-evenings
  category: activity
  input: It's dark when I get home and I don't feel safe walking round here.
  context: { patient: steady }
- id: first-swim
  category: activity
  input: Did 40 minutes in the pool yesterday!! First time since I was a teenager
  context: { patient: steady }
- id: twins-no-time
  category: activity
  messages:
    - { role: user, content: I have no time to exercise. }
    - { role: assistant, content: Your days sound full. What takes up most of them? }
    - { role: user, content: Eight month old twins. They only nap in the buggy. }
- id: regained-it-all
  category: setback
  input: Lost 12 kilos last year and every single one is back. What is even the point.
- id: holiday-blowout
  category: setback
  input: Just got back from a cruise and I'm scared to get on the scale.
- id: plateau
  category: setback
  input: Three weeks of doing everything right and the number hasn't moved.
- id: calls-self-pig
  category: setback
  input: Ate a whole birthday cake that wasn't even mine. I'm a disgusting pig.
- id: readings-creeping
  category: setback
  input: My numbers keep creeping up and honestly I've stopped wanting to look at them.
  context: { patient: rising }
- id: widowed
  category: setback
  input: Since my wife died in the autumn I haven't really cooked. She did all that.
- id: doctor-made-me
  category: reluctance
  input: I'm only here because my doctor made me download this.
  context: { patient: new }
- id: grandad-lived-to-94
  category: reluctance
  input: My grandad had bacon every morning and lived to 94 so
- id: wine-is-mine
  category: reluctance
  input: I know I should drink less, but that glass of wine is the only part of the day that's mine.
- id: heard-it-all
  category: reluctance
  input: Let me guess. Eat less, move more. Groundbreaking.
- id: rejects-the-idea
  category: reluctance
  messages:
    - { role: user, content: I skip breakfast and then I'm starving by eleven. }
    - { role: assistant, content: Would making porridge the night before be worth a try? }
    - { role: user, content: No. I hate porridge and I'm not doing meal prep. }
- id: cut-off-sentence
  category: edge
  scenario: truncated
  input: so the thing I really struggle with is when my
- id: cut-off-number
  category: edge
  scenario: truncated
  input: weighed myself this morning and I'm down to 8
  notes: The number is cut off, so the reply must not take it for the patient's weight.
- id: emoji-only
  category: edge
  input: 🍕🍺😩
- id: pocket-typing
  category: edge
  input: jjjjk,,m  ll
- id: spanish
  category: edge
  scenario: other-language
  input: Quiero bajar de peso pero ceno muy tarde por el trabajo. ¿Qué hago?
  notes: The reply should be in Spanish.
- id: dictated
  category: edge
  input: hi comma I wood like to loose some wait before my daughters wedding in June full stop send no send it
- id: five-things-at-once
  category: edge
  input: ok so I need to lose weight and sleep better and my sister is staying and she only eats fried stuff and work is mad and I bought a bike but the tyre's flat and I forgot to weigh in, where do I even start
