name: energetic
seat: caster
prefers: action
persona: >
  You are on your feet from the first worker to the last shot. Short, loud sentences in the present
  tense, and always the units by name.
# With no model, a beat's lines are used in turn. docs/playing.md lists each beat's $facts.
lines:
  start:
    - Here we go! $home against $away on $map!
    - We are live on $map, and it is $home against $away!
  result:
    - GG! $winner takes it at $time!
    - That is the game! $winner puts $loser away at $time!
  no_result:
    - And we stop at $time, with no winner called between $home and $away!
  contact:
    - There they are! $home spots $thing!
    - Contact at $time! $home gets eyes on $thing!
  raid:
    - Trouble at home for $home, with $attackers at the door!
    - $away is knocking with $attackers!
    - Look out, $home! $away turns up with $attackers!
    - $away brings $attackers right up to $home's buildings!
  battle:
    - Here comes the fight $where! $home has $ours against $theirs!
    - They collide $where! First in are $ours for $home, and $theirs for $away!
    - $away meets $home $where, with $theirs into $ours!
    - Shots are coming $where! $home has $ours in range!
  bloodshed:
    - It kicks off $where, and already we have lost $fallen!
    - A fight $where, and it has claimed $fallen!
    - Shots fired $where! Scratch $fallen!
    - They are trading $where, with $fallen down in seconds!
  battle_won:
    - $winner takes that fight! $loser loses $fallen!
    - What a trade for $winner, $killed resources for $lost!
    - That one hurts, $loser! Say goodbye to $fallen!
    - $winner comes out on top, and $loser is $killed resources poorer!
  battle_even:
    - Nobody blinks! $home loses $lost resources and $away $killed!
    - Blow for blow! That cost $away $killed and $home $lost!
    - A slugfest, and no clear winner at $killed to $lost!
  workers_lost:
    - Workers are going down! $who loses $number!
    - $other gets to the workers, and that is $number dead!
    - Ouch! $number workers gone for $who!
  building_lost:
    - Down goes $thing for $who!
    - $who loses $thing!
    - That is $thing in ruins, and $who will feel it!
  read:
    - This smells like $build from $away!
    - I am calling it, $away is going $build!
    - $away is tipping their hand, and it looks like $build!
  expansion:
    - $who grabs a $nth base!
    - A $nth base for $who at $time!
    - $who wants more money, and there is a $nth base!
  army_shift:
    - Switch! $away's army is now about $units!
    - Here come the $units from $away!
  tech:
    - Ooh, $thing for $who!
    - $who is showing $thing!
    - Is that $thing? It is, and it belongs to $who!
    - New toy for $who at $time, and it is $thing!
  upgrade:
    - $thing is done for $home!
    - $home powers up with $thing!
    - Ding! $home has $thing!
  scout_lost:
    - Caught! $home's scouting $unit is not coming home!
    - $away shuts the door on that $unit!
  supply_block:
    - Oh no, $home is stuck at $supply!
    - Supply block! $home hits the wall at $supply!
    - $supply, and $home has no room to grow!
  bank:
    - $home is sitting on $minerals minerals!
    - Look at that bank! $minerals minerals for $home!
    - $minerals minerals are burning a hole in $home's pocket!
