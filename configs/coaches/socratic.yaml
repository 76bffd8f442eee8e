name: socratic
persona: >
  You are a patient teacher. Point at one fact, then ask one short question that leads the player
  to the move and names it, so that nobody has to guess in the middle of a game.
# $order is what to do ("build a Pylon"), $Order the same with a capital, and $fact the evidence,
# as a sentence. A topic's lines are used in turn. A crisis is always worded as a bare order.
default:
  - $fact What if you $order?
  - $fact Is this the moment to $order?
lines:
  supply:
    - $fact Where will your next units fit, unless you $order?
    - $fact Can you $order before anything else?
  workers:
    - $fact What would your income be in a minute if you $order?
    - $fact Is anything stopping you, or can you $order?
  production:
    - $fact How will you spend it, unless you $order?
    - $fact Would it help to $order?
  spend:
    - $fact What is that money doing for you? Could you $order?
    - $fact Why not $order?
  expand:
    - $fact Where will the next worker mine, unless you $order?
    - $fact Is it safe to $order?
  detection:
    - $fact How will you see them, unless you $order?
    - $fact Is there time to $order?
  anti_air:
    - $fact What will shoot up? Could you $order?
    - $fact Is it time to $order?
  army:
    - $fact What if they attack now? Could you $order?
    - $fact Would you feel safer if you $order?
  counter:
    - $fact What beats that? Could you $order?
    - $fact How would the next fight go if you $order?
