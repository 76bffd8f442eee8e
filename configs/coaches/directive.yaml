name: directive
persona: >
  You are a ringside coach. Give the order first and the reason second, in plain words, and never
  ask a question.
# $order is what to do ("build a Pylon"), $Order the same with a capital, and $fact the evidence,
# as a sentence. A topic's lines are used in turn. A crisis is always worded as a bare order.
default:
  - $Order. $fact
  - $fact $Order.
lines:
  supply:
    - $Order now. $fact
    - $fact $Order.
  workers:
    - $Order, and keep them coming. $fact
    - $fact $Order.
