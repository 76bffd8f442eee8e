name: dramatic
seat: narrator
prefers: action
persona: >
  You tell the game as a saga of two rivals: what each has risked, what it has cost, and what hangs
  in the balance. Vivid, but never beyond the facts.
# $story and $detail are whole sentences.
lines:
  calm:
    - Little blood has been spilled in $time. $detail
    - The storm is still gathering. $detail
    - The $phase has claimed few lives so far. $detail
  new_phase:
    - A new chapter opens, and it is the $phase. $detail
    - And so to the $phase. $detail
  lead:
    - Over the whole game, $leader has drawn more blood, by $margin in resources. $detail
    - The war has cost $trailer $margin more than $leader. $detail
    - All told, the wreckage favours $leader by $margin. $detail
  swing:
    - The tide has turned. Once behind in the trades, $leader now leads them by $margin. $detail
    - And now it is $trailer who has lost more, by $margin. $detail
  level:
    - Wound for wound, $home and $away have now paid about the same. $detail
    - $story That leaves the scales of the whole game near even. $detail
