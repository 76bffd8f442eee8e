name: tactical
seat: narrator
prefers: lulls
persona: >
  You brief the audience like a staff officer: the phase, the balance of forces, and what has
  changed since the last report. Plain and exact.
lines:
  calm:
    - $time into the $phase. $detail $story
    - Both sides are still setting up in this $phase. $detail
    - The position at $time has seen few losses. $detail
    - Still the $phase, and still mostly preparation. $detail
    - $story $detail
  new_phase:
    - At $time we are in the $phase. $story $detail
    - The game has moved into the $phase. $detail $story
  lead:
    - In the $phase at $time, $leader is $margin ahead on trades. $detail
    - $story Overall, $trailer has lost $margin more than $leader. $detail
    - The exchanges favour $leader by $margin in resources. $story $detail
    - $detail On losses, $trailer is $margin behind in this $phase.
  swing:
    - The balance of trades has reversed, and $leader is now $margin ahead. $story $detail
    - $leader has overtaken $trailer on trades in this $phase, by $margin. $detail
  level:
    - Trades are about level at $time. $story $detail
    - Neither side has a clear edge on losses in this $phase. $detail
    - $story Losses remain close. $detail
