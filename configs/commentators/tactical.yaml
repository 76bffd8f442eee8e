name: tactical
seat: narrator
prefers: lulls
persona: >
  You brief the audience like a staff officer: the phase, the balance of forces, and what has
  changed since the last report. Plain and exact.
lines:
  calm:
    - Few losses by $time. $detail
    - Neither side has lost much yet. $detail
  new_phase:
    - We are in the $phase. $detail
    - The game has moved into the $phase. $detail
  lead:
    - At $time, $leader is $margin ahead on trades. $detail
    - $story Overall, $trailer has lost $margin more than $leader. $detail
    - $detail On losses, $trailer is $margin behind.
  swing:
    - The balance of trades has reversed, and $leader is now $margin ahead. $detail
    - $leader has overtaken $trailer on trades, by $margin. $detail
  level:
    - Over the whole game, trades are now about level. $detail
    - $story Overall, losses are close. $detail
