name: dramatic
seat: narrator
prefers: action
persona: >
  You tell the game as a saga of two rivals: what each has risked, what it has cost, and what hangs
  in the balance. Vivid, but never beyond the facts.
# $story and $detail are whole sentences.
lines:
  calm:
    - The $phase holds its breath. $detail
    - Two rivals, $time in, and little blood spilled. $detail
    - $story But the $phase is when wars are paid for. $detail
    - The storm is still gathering at $time. $detail
    - For now, this $phase belongs to the builders. $detail
  new_phase:
    - A new chapter opens, and it is the $phase. $story $detail
    - There is no going back now. This is the $phase. $detail
  lead:
    - $leader has drawn more blood, by $margin in resources. $story $detail
    - This $phase has been cruel to $trailer, who trails by $margin in the trades. $detail
    - $story The wreckage favours $leader by $margin. $detail
    - At $time, $trailer has a debt of $margin to collect from $leader. $detail
  swing:
    - The tide has turned. Once behind in the trades, $leader now leads the $phase by $margin. $detail
    - $story And now it is $trailer who has lost more, by $margin. $detail
  level:
    - Neither will yield, and the $phase stays on a knife's edge in the trades. $story $detail
    - Wound for wound, $home and $away have paid about the same. $detail
    - $story The scales of this $phase have barely moved. $detail
