import{a as pt,b as vt}from"./chunk-JAQFC5YY.js";import{a as mt}from"./chunk-ZU6BKMDI.js";import{a as ct}from"./chunk-46P5GCZF.js";import"./chunk-LLUD4KQR.js";import{g as lt,l as ht}from"./chunk-ZVVZ7JYB.js";import{a as re,b as ft,c as ke,d as ut,e as be,f as ne}from"./chunk-DQ2NGOHZ.js";import{a as at}from"./chunk-2MOU6LIX.js";import{a as fe,b as xe}from"./chunk-YTYMUTRL.js";import{$ as Ce,$a as Z,$b as nt,A as we,D as He,Da as se,Ib as te,Ja as i,Ka as Ie,Na as Xe,Oa as ye,X as G,Y,_ as Ee,ac as ot,bc as it,c as qe,cb as Ke,ec as st,j as Ne,jb as Ye,ka as je,kb as Ve,lb as Je,mb as Qe,ob as _e,s as Ge,t as de,ub as et,vb as tt,wb as rt}from"./chunk-NU4IBXDG.js";var qt=[["# Title","The lesson's name."],["## Heading","Begins a step. The text under it is for the class."],["> Note","Only hosts see it. Nobody sees a <!-- comment -->."],["```frogger\n\u2026\n```","The step's board, as level text under its game's name. Without one it has the last step's."],["```maze garden\n```","A built-in level."],["```c\n\u2026\n```","Code to show, in colour."],[`- [ ] Wrong
  > Why not
- [x] Right`,"A question of your own, with 2 to 8 choices. Reasons show after the reveal."],["predict: r 5 3","The class picks what the command will do.","predict"],["where: w","The class taps the cell where a marked piece ends up.","tutor"],["steer: 5 seconds","The class votes on each move. Without a time, on one move."],["challenge: 3 edits, 12 moves","Everyone tries to win within the limits. Write 0 edits to allow none."]];function Pe(){let e=ye(we)??[];function t(r){let n=e.filter(({capabilities:o})=>r&&!o.includes(r));return n.length>0&&` Not in ${n.map(({title:o})=>o).join(" or ")}.`}return i("dl",{class:"lesson-format small",children:qt.map(([r,n,o])=>i("div",{children:[i("dt",{children:i("code",{translate:!1,children:r})}),i("dd",{children:[n,t(o)]})]},r))})}var gt=`# Penguin: a loop that knows when to stop

## On the ice
The penguin must eat every fish, and then get home.

Ice is slippery: one command is **a loop** that moves it cell after cell, until something stops it.
> 2 minutes, while they join. Slide about with the arrow keys, and open "Raw text" to show that this is an ordinary C program.

\`\`\`penguin breakfast
\`\`\`

## Fish ahead
There is a fish in the way, and a rock beyond it.
> 2 minutes. A fish does not end the loop. A rock ends it before the step, so the penguin stays in front of it.

\`\`\`penguin
f 3 3
r 3 6
f 6 1
h 0 7
q
3 1
\`\`\`
predict: d

## Snow
The same move, with snow in place of the fish.
> 2 minutes. Snow ends the loop after the step, so the penguin stands on it. That makes two tests, in two places.

\`\`\`penguin
s 3 3
r 3 6
f 6 1
h 0 7
q
3 1
\`\`\`
where: d

## The edge
The board has 8 columns, and nothing else is in the way. Which loop leaves the penguin in the last one?
> 3 minutes, and a good one for "Discuss and vote again". The test must be about the next cell, and not about this one.

\`\`\`penguin
f 6 1
h 0 7
q
3 1
\`\`\`

- [ ] \`while (col < 8) col++;\`
  > It steps once more from column 7, and ends in column 8, which is off the board.
- [x] \`while (col + 1 < 8) col++;\`
- [ ] \`while (col + 1 < 7) col++;\`
  > It stops in column 6, one short of the edge.
- [ ] \`if (col + 1 < 8) col++;\`
  > That is a waddle: it takes one step, and does not repeat.

## Thin ice
The cell below the penguin is thin ice.
> 2 minutes. The loop changes the board as it goes: the ice breaks as the penguin leaves it.

\`\`\`penguin
t 2 3
r 6 3
f 6 1
h 0 7
q
1 3
\`\`\`
predict: s

## A kick
There are blocks all round the penguin, and water beyond one of them.
> 2 minutes. This loop moves the block, and the penguin stays put. Both the block and the water are gone afterwards.

\`\`\`penguin
b 4 2
b 3 1
b 5 1
r 1 1
w 4 5
f 4 7
h 0 7
q
4 1
\`\`\`
predict: k d

## Look before you step
The next cell may be off the board. Which test is safe?
> 3 minutes. C works from left to right, and stops as soon as it knows the answer.

\`\`\`penguin
r 3 5
f 6 1
h 0 7
q
3 7
\`\`\`

- [ ] \`board[r][c] != ROCK && on_board(r, c)\`
  > It reads the array first, and only then asks whether that cell exists.
- [ ] \`on_board(r, c) || board[r][c] != ROCK\`
  > It reads the array exactly when the cell is off the board, and lets the penguin into every rock.
- [x] \`on_board(r, c) && board[r][c] != ROCK\`

## Something to stop at
No slide ends in line with the fish. Make one edit, such as dropping a block, and get home fed in three moves.
> 4 minutes. A block at row 7, column 5 stops the penguin under the fish; then it goes right, up and left. Ask for other answers.

\`\`\`penguin
f 3 4
r 0 4
h 1 1
q
7 0
\`\`\`
challenge: 1 edit, 3 moves

## Take it to your program
One slide, in order:

- stop if the next cell is off the board, a rock or a block
- break thin ice that is being left
- step, and eat a fish that is there
- in water, lose a life and go back
- stop on snow or at home, and otherwise go round again
> Open the report, and go over the question that went worst.
`;var dt=`# Frogger: logs, rows and hops

## The river
Rows and columns count from **0**, at the top left. A command gives the **row first**.

Row 0 has the lily pads, row 8 is the bank, and rows 1 to 7 are the river.
> 2 minutes, while they join. Point at row 0, column 0 and then at the frog, and ask for its row and column (8 and 4).
> The steps follow the assignment: lay logs, clear a row, remove a log, move.

\`\`\`frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ T ~ ~ ~ T ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ L L L ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
x x x x F x x x x
\`\`\`

## Past the edge
\`l row start end\` lays a log along a row. The board has only nine columns.
> 1 minute. Both ends count. Many programs refuse this, and some write past the end of the array.

predict: l 5 6 11

## The loop that lays it
\`\`\`c
for (int c = start; c <= end; c++) {
    if (/* this test */) {
        board[row][c].type = LOG;
    }
}
\`\`\`
\`SIZE\` is 9, and \`start\` may be negative. Which test lays just the part that is on the board?

- [ ] \`c < SIZE\`
  > A log that starts at -2 would be written before the row begins.
- [ ] \`c >= 0 && c <= SIZE\`
  > The last column is 8. Column 9 is the first cell of the next row.
- [x] \`c >= 0 && c < SIZE\`
  > Nine columns run from 0 to 8, and the rest of the log is simply left out.
- [ ] \`start >= 0 && end < SIZE\`
  > That lays nothing for \`l 5 6 11\`, which must lay three cells.

> 1 minute. This is the rule of the step before, as code.

## A row with turtles
Look at what is already in row 2. This log would not touch it.
> 1 minute. One turtle anywhere in the row forbids the log, so the program must scan the whole row before it changes a cell.

predict: l 2 3 5

## Clear a row
\`c row\` clears a row. This one has a bug in it.
> 1 minute. A program that keeps bugs apart from the tiles often leaves this one standing on water.

\`\`\`frogger
o ~ o ~ o ~ o ~ o
~ L L L ~ ~ L L ~
~ ~ T ~ ~ ~ T ~ ~
~ L B L L ~ ~ L L
~ ~ ~ ~ ~ ~ ~ ~ ~
~ L L L L ~ L L ~
~ ~ ~ ~ ~ ~ ~ ~ ~
L L ~ L F L ~ ~ ~
x x x x x x x x x
\`\`\`
predict: c 3

## One log or two?
\`r row col\` removes a log. Look closely at row 5.
> 3 minutes, and the heart of the lesson. If the class splits, use "Discuss and vote again".
> The program walks left and then right from the cell, and stops at the first cell that is not a log.

predict: r 5 3

## The loop that removes it
\`row\` is one row of tiles, and \`row[c]\` is a log. Which loop safely removes that log from \`c\` to its right end?

- [ ]
  \`\`\`c
  for (; c < SIZE; c++)
    if (row[c] == LOG)
      row[c] = WATER;
  \`\`\`
  > It crosses the gap, and takes the next log too.
- [x]
  \`\`\`c
  while (c < SIZE && row[c] == LOG)
    row[c++] = WATER;
  \`\`\`
  > It stops at the edge, or at the first cell that is not a log.
- [ ]
  \`\`\`c
  while (row[c] == LOG && c < SIZE)
    row[c++] = WATER;
  \`\`\`
  > At the edge it reads \`row[9]\` before it checks \`c\`.

> 2 minutes. Two of them differ only in order. Ask what \`&&\` does when its left side is false.

## Next to the frog
The frog is in row 7, so \`c 7\` would be refused. But it is not on this log.
> 1 minute. \`r\` asks whether the frog is on this log, not whether it is in this row.

predict: r 7 0

## The bugs move too
After every hop, each bug takes one step. This one is heading right, at the end of its log.
> 2 minutes. A bug that cannot go on turns round and steps back in the same turn.

\`\`\`frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ L L L L B ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ L L L ~ ~ ~
x x x x F x x x x
\`\`\`
where: w

## Hop onto a bug?
The bug above the frog is heading right.
> 1 minute. The frog hops, then the bugs step, and only then is the frog's cell checked.

\`\`\`frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ L L B L L ~ ~
~ ~ ~ L F L ~ ~ ~
x x x x x x x x x
\`\`\`
predict: w

## Build a bridge
Get the frog to a lily pad. Choose **Edit** to change the river, and **Play** to hop.
> 4 minutes. One way: \`l 6 2 4\` and \`l 3 2 6\`, then \`t 1 6\`. Put a winner's board on the projector, and ask which rule each edit had to obey.

\`\`\`frogger
o ~ o ~ o ~ o ~ o
T ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ L L L ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ L L L ~ ~ ~ ~ ~
~ ~ T ~ ~ ~ ~ T ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ L L L ~ ~ ~
x x x x F x x x x
\`\`\`
challenge: 3 edits

## Take it to your program
Before a command changes anything, check that it is allowed:

- \`l\` needs a river row with no turtle, and stops at the edges
- \`c\` needs a row without the frog
- \`r\` takes one unbroken log, unless the frog is on it
- a hop is judged after the bugs have moved
> Open the report, and go over the question that went worst.
`;var wt=`# The maze: walls, monsters and lines of sight

## The quest
The prince must fetch Snow White, and then reach the exit.

Every move has the same order: **he steps**, **the monsters step**, and then **they look**.
> 2 minutes, while they join. Walk a few cells with the arrow keys, and let them watch the monster.

\`\`\`maze
#########
#P  #  W#
# # # # #
#       #
### ### #
#S#  M  #
#   ###E#
#########
\`\`\`

## Into a wall
There is a wall above the prince.
> 1 minute. In most games nothing happens. In this assignment the game ends.

predict: w

## The exit, too early
Snow White is still in the maze.
> 1 minute. Winning takes two conditions, so the program needs a flag that remembers the rescue.

\`\`\`maze
#########
#S  #   #
# # # # #
#     #P#
#######E#
\`\`\`
predict: s

## The test for a win
\`rescued\` is 1 once he has Snow White. Which test wins the game?

- [ ] \`cell == 'E'\`
  > He could leave without her.
- [ ] \`cell == 'E' || rescued\`
  > He would win on reaching her, and also on leaving alone.
- [x] \`cell == 'E' && rescued\`
  > Both must hold at once.
- [ ] \`cell == 'E' && cell == 'S'\`
  > No cell is both. The flag remembers what happened on an earlier move.

> 1 minute.

## A monster on patrol
A monster steps along its row. This one is heading right.
> 2 minutes. It turns and steps back in the same move. A program that only turns it is one step behind for the rest of the game.

\`\`\`maze
#########
#P     S#
####### #
#   M#  #
#######E#
\`\`\`
where: d

## Seen from afar
A monster sees along its whole row and column. This one is heading right.
> 3 minutes, and a good one for "Discuss and vote again". The monster is not in his column now, but it steps before it looks.

\`\`\`maze
#########
#P     S#
## #### #
## #### #
#M    # #
#######E#
\`\`\`
predict: d

## Behind a wall
The same move, with one more wall.
> 1 minute. The loop that looks along the column must stop at the first wall.

\`\`\`maze
#########
#P     S#
## #### #
####### #
#M    # #
#######E#
\`\`\`
predict: d

## The loop that looks
This should say whether a monster sees the prince, looking up its column.

\`\`\`c
int sees_up(int row, int col) {
    for (int r = row - 1; r >= 0; r--) {
        if (maze[r][col] == '#') {
            continue;
        }
        if (maze[r][col] == 'P') {
            return 1;
        }
    }
    return 0;
}
\`\`\`
What is wrong with it?

- [ ] It never looks at row 0
  > \`r >= 0\` does take in row 0.
- [x] It sees through walls
  > \`continue\` skips the wall and looks on. It needs \`break\`.
- [ ] It stops at the first empty cell
  > \`return 0\` comes after the loop, and not inside it.
- [ ] Nothing
  > Try it on the board of the step before: the prince would be seen.

> 2 minutes. Ask for the one word that mends it.

## Just in time?
The prince is about to reach the weapon, in full view of the monster.
> 1 minute. He picks it up as he steps, before the monsters move and look.

\`\`\`maze
#########
#PW    S#
## #### #
## #### #
#M    # #
#######E#
\`\`\`
predict: d

## Race for the weapon
One move at a time: can you get the weapon before the monster sees the prince?
> 2 minutes. The class votes on each move. Close the vote whenever you like.

\`\`\`maze
#######
#P W  #
### # #
# M   #
#S###E#
#######
\`\`\`
steer: 6 seconds

## Sneak past
There is no weapon. Fetch Snow White and get out, without being seen.
> 4 minutes. Stepping back and forth is the way to wait. Ask a winner how they chose their moment.

\`\`\`maze
#########
#P#   #S#
# # # # #
#   #   #
### ### #
# M   # #
#######E#
\`\`\`
challenge: 0 edits, 25 moves

## Take it to your program
One move, in order:

- a wall or the edge loses
- he steps, and picks up what is there
- each monster steps, turning back if it must
- each monster looks, as far as the first wall
- on the exit with Snow White, he wins
> Open the report, and go over the question that went worst.
`;var yt=`# Frogger: the moving river

## Game mode
\`g 1\` turns game mode on, and \`g 0\` turns it off. Neither takes a turn.

In game mode, every row of the river shifts **one cell** with each move. Odd rows go left, and even rows go right.
> 1 minute, while they join. This is the assignment's stage 4, and takes about 12 minutes. It assumes hops and bugs.

\`\`\`frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ T T
L L L ~ ~ ~ ~ ~ ~
x x x x F x x x x
moving: yes
\`\`\`

## Off the edge
The frog hops along the bank. Watch the ends of rows 6 and 7.
> 1 minute. Nothing is lost: what leaves one side comes back on the other.

predict: a

## The wrap, in code
\`\`\`c
for (col = 0; col < SIZE; col++)
    next[/* here */] = row[col];
\`\`\`
\`SIZE\` is 9. Which index shifts a row one cell **left**?

- [ ] \`(col - 1) % SIZE\`
  > In C, \`-1 % 9\` is -1. Column 0 is written before the array begins.
- [x] \`(col + SIZE - 1) % SIZE\`
  > Adding \`SIZE\` first keeps the number from going below 0, so column 0 goes to 8.
- [ ] \`(col + 1) % SIZE\`
  > That wraps, but it shifts the row right.
- [ ] \`col - 1 % SIZE\`
  > \`%\` binds more tightly than \`-\`, so this is only \`col - 1\`.

> 2 minutes. Work out each for \`col\` = 0. Python's \`%\` would make the first one right, and C's does not.

## Hop on
The frog hops first, and the rows shift after it.
> 1 minute. The row that it has just landed in carries it. Programs that keep the frog apart from the tiles often leave it behind.

\`\`\`frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
T ~ ~ T T T ~ ~ ~
x x x x F x x x x
moving: yes
\`\`\`
predict: w

## The end of the ride
Row 6 goes right, and the frog is about to land on its last cell.
> 2 minutes. The log wraps and the frog does not. It stays in column 8, and the next cell of the log slides under it. Ask what one more move would bring.

\`\`\`frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ F L
~ ~ ~ ~ ~ ~ ~ ~ ~
x x x x x x x x x
moving: yes
\`\`\`
where: d

## The frog, in code
\`way\` is -1 for a row that goes left, and 1 for one that goes right. Which line carries the frog?

- [ ] \`col = (col + way + SIZE) % SIZE;\`
  > That is how the ground moves. The frog never wraps.
- [ ] \`col += way;\`
  > At an edge this takes the frog off the board.
- [ ] \`if (col > 0 && col < SIZE - 1) col += way;\`
  > A frog in column 0 of a row that goes right must still be carried.
- [x] \`if (col + way >= 0 && col + way < SIZE) col += way;\`
  > It tests where the frog would go, and not where it is.

> 1 minute. This is the rule of the step before, as code.

## The superbug
\`z row col\` adds a superbug. After each hop it steps to the log or turtle that is **nearest to the frog**. In a tie it prefers up, then left, right and down.
> 2 minutes. Right and down are equally near the frog's new cell, so it goes right. Then row 4 carries it one cell further.

\`\`\`frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
L S L L ~ ~ ~ ~ ~
L L L ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
x x x x F x x x x
moving: yes
\`\`\`
where: d

## Cross it
Reach a lily pad. A hop against the current keeps you in your column.
> 2 minutes. The shortest way takes 10 moves.

\`\`\`frogger downstream
\`\`\`
challenge: 0 edits, 16 moves

## Take it to your program
A move in game mode has four parts, in this order:

1. the frog hops
2. the bugs and superbugs step
3. the rows shift and wrap, and carry the frog as far as the edge
4. the frog's cell is judged

Test yours with \`gridroom check frogger --stage 4\`.
> Open the report, and go over the question that went worst.
`;var xt=`# Survival: mines, kits and hit points

## The field
Reach the exit alive. You start with **100 HP**.

A mine takes 35 HP, and a first-aid kit gives back 35. Until the last task, the mines are in plain sight.
> 2 minutes, while they join. Walk onto a mine and then onto the kit, and let them watch the HP.

\`\`\`survival
# P . . # . .
. X . # . . .
. . + . . X .
# . # . X . .
. . . . # E .
mines: visible
\`\`\`

## Into a wall
There is a wall to the player's left.
> 1 minute. The program must look at the cell before it moves the player there.

predict: a

## Off the map
The player is in row 0.
> 1 minute. Row -1 is outside the array.

predict: w

## Edge first, or wall first?
The player wants to step to row \`r\`, column \`c\`. \`inside(r, c)\` says whether that is on the map.

Which test allows the step safely?

- [ ] \`map[r][c] != '#' && inside(r, c)\`
  > It reads \`map[-1][c]\` before it knows that the row is there.
- [x] \`inside(r, c) && map[r][c] != '#'\`
  > \`&&\` stops at the first part that is false, so the array is read only inside the map.
- [ ] \`inside(r, c) || map[r][c] != '#'\`
  > Every cell of the map would pass, even a wall.

> 1 minute. The first one often seems to work, which is what makes it dangerous.

## A mine
Think about the HP, and about what is left in the cell afterwards.
> 2 minutes. After the reveal, step off and back on: a mine works only once.

predict: s

## A kit, when barely hurt
The player has 80 HP.
> 1 minute. 80 + 35 is not the answer.

\`\`\`survival
# . . . # . .
. . . # . . .
. P + . . X .
# . # . X . .
. . . . # E .
hp: 80
mines: visible
\`\`\`
predict: d

## The line for a kit
\`\`\`c
hp += 35;
/* this line */
\`\`\`
Which line keeps the HP right, whatever it was before?

- [ ] \`hp = hp % 100;\`
  > 115 would become 15.
- [ ] \`if (hp == 100) hp = 100;\`
  > 115 goes straight past 100, and never equals it.
- [ ] \`if (hp > 100) hp -= 35;\`
  > At 80 HP the kit would do nothing, and it must give 20.
- [x] \`if (hp > 100) hp = 100;\`
  > The kit gives what it can, up to the ceiling.

> 1 minute.

## Exactly 35 HP
One more mine.
> 3 minutes, and a good one for "Discuss and vote again". It tells \`hp < 0\` from \`hp <= 0\`.

\`\`\`survival
# . . . # . .
. . . # . . .
. . . . P X .
# . # . X . .
. . . . # E .
hp: 35
mines: visible
\`\`\`
predict: d

## Spend your HP wisely
Three mines stand in the way, and three in a row are fatal. There is one kit.
> 4 minutes. A kit is wasted at full health, so the order matters: one mine, back for the kit, and then the other two.

\`\`\`survival
+ P X . # . .
# # # . # . #
. . # X . . #
. # # # # X #
. . . . # . E
mines: visible
\`\`\`
challenge: 0 edits, 15 moves

## Now in the dark
In the assignment the mines are hidden. Get the player out, one move at a time.
> 4 minutes. The map is rolled afresh for every room, so you do not know it either. The class votes on each move until you close the vote.

\`\`\`survival
\`\`\`
steer: 5 seconds
`;var Te=new Map(Object.entries({frogger:dt,"frogger-river":yt,maze:wt,survival:xt,penguin:gt}));function De({onFile:e,onChosen:t,onDeleted:r}){let[n,o]=G(re),s=ye(we),a=[...Te].map(([f,p])=>({id:f,text:p,game:f.replace(/-.*/,"")})).filter(({game:f})=>f in je||s?.some(({name:p})=>p===f));function m(f,p){confirm(`Delete the draft \u201C${p}\u201D from this browser?`)&&(ke({id:f,text:""}),o(re()),r(f))}return i("section",{class:t?"stack lesson-library":"card stack lesson-library",children:[i("h2",{children:"Ready to teach, in 20 minutes or less"}),a.map(({id:f,game:p,text:l})=>i("a",{class:"btn",href:`lesson#example=${f}`,onClick:t,children:[i(et,{game:p})," ",ne({text:l})]},f)),n.length>0&&i("h2",{children:"Your drafts"}),n.map(({id:f,...p})=>i("div",{class:"lesson-draft",children:[i("a",{class:"btn",href:be(f),onClick:t,children:[i(Ie,{name:"edit"})," ",i("bdi",{children:ne(p)})]}),i(Z,{icon:"trash",label:`Delete ${ne(p)}`,onClick:()=>m(f,ne(p))})]},f)),i("div",{class:"row",children:[i("label",{class:"btn small",children:[i(Ie,{name:"upload"})," Open a file",i("input",{class:"visually-hidden",type:"file",onChange:({currentTarget:f})=>{let p=f.files?.[0];p&&e(p),f.value=""}})]}),t&&i(Z,{look:"small",icon:"plus",onClick:()=>{location.hash="new",t()},children:"New lesson"})]})]})}var D=Uint8Array,q=Uint16Array,Re=Int32Array,Se=new D([0,0,0,0,0,0,0,0,1,1,1,1,2,2,2,2,3,3,3,3,4,4,4,4,5,5,5,5,0,0,0,0]),ze=new D([0,0,0,0,1,1,2,2,3,3,4,4,5,5,6,6,7,7,8,8,9,9,10,10,11,11,12,12,13,13,0,0]),Be=new D([16,17,18,0,8,7,9,6,10,5,11,4,12,3,13,2,14,1,15]),St=function(e,t){for(var r=new q(31),n=0;n<31;++n)r[n]=t+=1<<e[n-1];for(var o=new Re(r[30]),n=1;n<30;++n)for(var s=r[n];s<r[n+1];++s)o[s]=s-r[n]<<5|n;return{b:r,r:o}},zt=St(Se,2),Lt=zt.b,We=zt.r;Lt[28]=258,We[258]=28;var At=St(ze,0),Kt=At.b,kt=At.r,Ze=new q(32768);for(d=0;d<32768;++d)V=(d&43690)>>1|(d&21845)<<1,V=(V&52428)>>2|(V&13107)<<2,V=(V&61680)>>4|(V&3855)<<4,Ze[d]=((V&65280)>>8|(V&255)<<8)>>1;var V,d,X=(function(e,t,r){for(var n=e.length,o=0,s=new q(t);o<n;++o)e[o]&&++s[e[o]-1];var a=new q(t);for(o=1;o<t;++o)a[o]=a[o-1]+s[o-1]<<1;var m;if(r){m=new q(1<<t);var f=15-t;for(o=0;o<n;++o)if(e[o])for(var p=o<<4|e[o],l=t-e[o],h=a[e[o]-1]++<<l,v=h|(1<<l)-1;h<=v;++h)m[Ze[h]>>f]=p}else for(m=new q(n),o=0;o<n;++o)e[o]&&(m[o]=Ze[a[e[o]-1]++]>>15-e[o]);return m}),ee=new D(288);for(d=0;d<144;++d)ee[d]=8;var d;for(d=144;d<256;++d)ee[d]=9;var d;for(d=256;d<280;++d)ee[d]=7;var d;for(d=280;d<288;++d)ee[d]=8;var d,pe=new D(32);for(d=0;d<32;++d)pe[d]=5;var d,Yt=X(ee,9,0),Vt=X(ee,9,1),Jt=X(pe,5,0),Qt=X(pe,5,1),Me=function(e){for(var t=e[0],r=1;r<e.length;++r)e[r]>t&&(t=e[r]);return t},H=function(e,t,r){var n=t/8|0;return(e[n]|e[n+1]<<8)>>(t&7)&r},Oe=function(e,t){var r=t/8|0;return(e[r]|e[r+1]<<8|e[r+2]<<16)>>(t&7)},$e=function(e){return(e+7)/8|0},Et=function(e,t,r){return(t==null||t<0)&&(t=0),(r==null||r>e.length)&&(r=e.length),new D(e.subarray(t,r))};var _t=["unexpected EOF","invalid block type","invalid length/literal","invalid distance","stream finished","no stream handler",,"no callback","invalid UTF-8 data","invalid extra field","date not in range 1980-2099","filename too long","stream finishing","invalid zip data","comment too long"],Q=function(e,t,r){var n=new Error(t||_t[e]);if(n.code=e,Error.captureStackTrace&&Error.captureStackTrace(n,Q),!r)throw n;return n},er=function(e,t,r,n){var o=e.length,s=n?n.length:0,a=o*8,m=!r,f=t.i,p=m||f!=2,l=t.f||0,h=t.p||0,v=t.b||0,A=t.l,y=t.d,x=t.m,k=t.n;if(!o||l&&!A)return m?new D(0):r.subarray(0,t.b||0);m&&(r=new D(o*3));var L=function(le){var he=r.length;if(le>he){var ge=new D(Math.max(he*2,le));ge.set(r),r=ge}};do{if(!A){l=H(e,h,1);var M=H(e,h+1,3);if(h+=3,M)if(M==1)A=Vt,y=Qt,x=9,k=5;else if(M==2){var F=H(e,h,31)+257,g=H(e,h+10,15)+4,u=F+H(e,h+5,31)+1;h+=14;for(var P=new D(u),c=new D(19),w=0;w<g;++w)c[Be[w]]=H(e,h+w*3,7);h+=g*3;for(var E=Me(c),_=(1<<E)-1,U=X(c,E,1),w=0;w<u;){var B=U[H(e,h,_)];h+=B&15;var b=B>>4;if(b<16)P[w++]=b;else{var C=0,T=0;for(b==16?(T=3+H(e,h,3),h+=2,C=P[w-1]):b==17?(T=3+H(e,h,7),h+=3):b==18&&(T=11+H(e,h,127),h+=7);T--;)P[w++]=C}}var W=P.subarray(0,F),I=P.subarray(F);x=Me(W),k=Me(I),A=X(W,x,1),y=X(I,k,1)}else Q(1);else{var b=$e(h)+4,O=e[b-4]|e[b-3]<<8,z=b+O;if(z>o){f&&Q(0);break}p&&L(v+O),r.set(e.subarray(b,Math.min(z,b+r.length-v)),v),t.b=v+=O,t.p=h=z*8,t.f=l;continue}if(h>a){f&&Q(0);break}}p&&L(v+131072);for(var ae=(1<<x)-1,N=(1<<k)-1,K=h;;K=h){var C=A[Oe(e,h)&ae],R=C>>4;if(h+=C&15,h>a){f&&Q(0);break}if(C||Q(2),R<256)r[v++]=R;else if(R==256){K=h,A=null;break}else{var $=R-254;if(R>264){var w=R-257,S=Se[w];$=H(e,h,(1<<S)-1)+Lt[w],h+=S}var j=y[Oe(e,h)&N],oe=j>>4;j||Q(3),h+=j&15;var I=Kt[oe];if(oe>3){var S=ze[oe];I+=Oe(e,h)&(1<<S)-1,h+=S}if(h>a){f&&Q(0);break}p&&L(v+131072);var ie=v+$;if(v<I){var ve=s-I,me=Math.min(I,ie);for(ve+v<0&&Q(3);v<me;++v)r[v]=n[ve+v]}for(;v<ie;++v)r[v]=r[v-I]}}t.l=A,t.p=K,t.b=v,t.f=l,A&&(l=1,t.m=x,t.d=y,t.n=k)}while(!l&&(p||v<r.length));return v!=r.length&&m?Et(r,0,v):r.subarray(0,v)},J=function(e,t,r){r<<=t&7;var n=t/8|0;e[n]|=r,e[n+1]|=r>>8},ue=function(e,t,r){r<<=t&7;var n=t/8|0;e[n]|=r,e[n+1]|=r>>8,e[n+2]|=r>>16},Fe=function(e,t){for(var r=[],n=0;n<e.length;++n)e[n]&&r.push({s:n,f:e[n]});var o=r.length,s=r.slice();if(o<=1){var a=o&&r[0].s,m=new D(a+1);return m[a]=1,{t:m,l:1}}r.sort(function(F,g){return F.f-g.f}),r.push({s:-1,f:25001});var f=r[0],p=r[1],l=0,h=1,v=2;for(r[0]={s:-1,f:f.f+p.f,l:f,r:p};h!=o-1;)f=r[r[l].f<r[v].f?l++:v++],p=r[l!=h&&r[l].f<r[v].f?l++:v++],r[h++]={s:-1,f:f.f+p.f,l:f,r:p};for(var A=s[0].s,n=1;n<o;++n)s[n].s>A&&(A=s[n].s);var y=new q(A+1),x=Ue(r[h-1],y,0);if(x>t){var n=0,k=0,L=x-t,M=1<<L;for(s.sort(function(g,u){return y[u.s]-y[g.s]||g.f-u.f});n<o;++n){var b=s[n].s;if(y[b]>t)k+=M-(1<<x-y[b]),y[b]=t;else break}for(k>>=L;k>0;){var O=s[n].s;y[O]<t?k-=1<<t-y[O]++-1:++n}for(;n>=0&&k;--n){var z=s[n].s;y[z]==t&&(--y[z],++k)}x=t}return{t:new D(y),l:x}},Ue=function(e,t,r){return e.s==-1?Math.max(Ue(e.l,t,r+1),Ue(e.r,t,r+1)):t[e.s]=r},bt=function(e){for(var t=e.length;t&&!e[--t];);for(var r=new q(++t),n=0,o=e[0],s=1,a=function(f){r[n++]=f},m=1;m<=t;++m)if(e[m]==o&&m!=t)++s;else{if(!o&&s>2){for(;s>138;s-=138)a(32754);s>2&&(a(s>10?s-11<<5|28690:s-3<<5|12305),s=0)}else if(s>3){for(a(o),--s;s>6;s-=6)a(8304);s>2&&(a(s-3<<5|8208),s=0)}for(;s--;)a(o);s=1,o=e[m]}return{c:r.subarray(0,n),n:t}},ce=function(e,t){for(var r=0,n=0;n<t.length;++n)r+=e[n]*t[n];return r},Ct=function(e,t,r){var n=r.length,o=$e(t+2);e[o]=n,e[o+1]=n>>8,e[o+2]=e[o]^255,e[o+3]=e[o+1]^255;for(var s=0;s<n;++s)e[o+s+4]=r[s];return(o+4+n)*8},Tt=function(e,t,r,n,o,s,a,m,f,p,l){J(t,l++,r),++o[256];for(var h=Fe(o,15),v=h.t,A=h.l,y=Fe(s,15),x=y.t,k=y.l,L=bt(v),M=L.c,b=L.n,O=bt(x),z=O.c,F=O.n,g=new q(19),u=0;u<M.length;++u)++g[M[u]&31];for(var u=0;u<z.length;++u)++g[z[u]&31];for(var P=Fe(g,7),c=P.t,w=P.l,E=19;E>4&&!c[Be[E-1]];--E);var _=p+5<<3,U=ce(o,ee)+ce(s,pe)+a,B=ce(o,v)+ce(s,x)+a+14+3*E+ce(g,c)+2*g[16]+3*g[17]+7*g[18];if(f>=0&&_<=U&&_<=B)return Ct(t,l,e.subarray(f,f+p));var C,T,W,I;if(J(t,l,1+(B<U)),l+=2,B<U){C=X(v,A,0),T=v,W=X(x,k,0),I=x;var ae=X(c,w,0);J(t,l,b-257),J(t,l+5,F-1),J(t,l+10,E-4),l+=14;for(var u=0;u<E;++u)J(t,l+3*u,c[Be[u]]);l+=3*E;for(var N=[M,z],K=0;K<2;++K)for(var R=N[K],u=0;u<R.length;++u){var $=R[u]&31;J(t,l,ae[$]),l+=c[$],$>15&&(J(t,l,R[u]>>5&127),l+=R[u]>>12)}}else C=Yt,T=ee,W=Jt,I=pe;for(var u=0;u<m;++u){var S=n[u];if(S>255){var $=S>>18&31;ue(t,l,C[$+257]),l+=T[$+257],$>7&&(J(t,l,S>>23&31),l+=Se[$]);var j=S&31;ue(t,l,W[j]),l+=I[j],j>3&&(ue(t,l,S>>5&8191),l+=ze[j])}else ue(t,l,C[S]),l+=T[S]}return ue(t,l,C[256]),l+T[256]},tr=new Re([65540,131080,131088,131104,262176,1048704,1048832,2114560,2117632]),rr=new D(0),nr=function(e,t,r,n,o,s){var a=s.z==null?e.length:s.z,m=new D(n+a+5*(1+Math.ceil(a/7e3))+o),f=m.subarray(n,m.length-o),p=s.l,l=(s.r||0)&7,h=s.w||0;if(t){l&&(f[0]=s.r>>3);for(var v=tr[t-1],A=v>>13,y=v&8191,x=(1<<r)-1,k=s.p||new q(32768),L=s.h||new q(x+1),M=Math.ceil(r/3),b=2*M,O=function(Ae){return(e[Ae]^e[Ae+1]<<M^e[Ae+2]<<b)&x},z=new Re(25e3),F=new q(288),g=new q(32),u=0,P=0,c=s.i||0,w=0,E=h;c+2<a;++c){var _=O(c),U=c&32767,B=L[_];if(k[U]=B,L[_]=U,h<=c){var C=a-c;if((u>7e3||w>24576)&&(C>423||!p)){l=Tt(e,f,0,z,F,g,P,w,E,c-E,l),w=u=P=0,E=c;for(var T=0;T<286;++T)F[T]=0;for(var T=0;T<30;++T)g[T]=0}var W=2,I=0,ae=y,N=U-B&32767;if(C>2&&_==O(c-N))for(var K=Math.min(A,C)-1,R=Math.min(32767,c),$=Math.min(258,C);N<=R&&--ae&&U!=B;){if(e[c+W]==e[c+W-N]){for(var S=0;S<$&&e[c+S]==e[c+S-N];++S);if(S>W){if(W=S,I=N,S>K)break;for(var j=Math.min(N,S-2),oe=0,T=0;T<j;++T){var ie=c-N+T&32767,ve=k[ie],me=ie-ve&32767;me>oe&&(oe=me,B=ie)}}}U=B,B=k[U],N+=U-B&32767}if(I){z[w++]=268435456|We[W]<<18|kt[I];var le=We[W]&31,he=kt[I]&31;P+=Se[le]+ze[he],++F[257+le],++g[he],h=c+W,++u}else z[w++]=e[c],++F[e[c]]}}for(c=Math.max(c,h);c<a;++c)z[w++]=e[c],++F[e[c]];l=Tt(e,f,p,z,F,g,P,w,E,c-E,l),p||(s.r=l&7|f[l/8|0]<<3,l-=7,s.h=L,s.p=k,s.i=c)}else{for(var ge=Math.max(a,h+p),c=h;c<ge;c+=65535){var Le=c+65535;Le>=a&&(f[l/8|0]=p,Le=a),l=Ct(f,l+1,e.subarray(c,Le))}s.i=a}return Et(m,0,n+$e(l)+o)};var or=function(e,t,r,n,o){if(!o&&(o={l:1},t.dictionary)){var s=t.dictionary.subarray(-32768),a=new D(s.length+e.length);a.set(s),a.set(e,s.length),e=a,o.w=s.length}return nr(e,t.level==null?6:t.level,t.mem==null?o.l?Math.ceil(Math.max(8,Math.min(13,Math.log(e.length)))*1.5):20:12+t.mem,r,n,o)};function It(e,t){return or(e,t||{},0,0)}function Pt(e,t){return er(e,{i:2},t&&t.out,t&&t.dictionary)}var ir=typeof TextDecoder<"u"&&new TextDecoder,sr=0;try{ir.decode(rr,{stream:!0}),sr=1}catch{}var ar=128*1024,Dt="This lesson's link is incomplete or damaged. Copy the whole of it again, or open the lesson's file.",Mt=e=>lt(new URLSearchParams({z:e}));function Ot(e){let t=Array.from(It(new TextEncoder().encode(e),{level:9}),n=>String.fromCharCode(n)),r=btoa(t.join("")).replace(/\+/g,"-").replace(/\//g,"_").replace(/=+$/,"");return`lesson#z=${r}.${Mt(r)}.md`}function Ft(e){try{let t=e.replace(/\..*/s,"").replace(/[^\w-]/g,""),[,r]=/^[^.]*\.(\w+)\.m/.exec(e.replace(/[^\w.-]/g,""))??[];if(r&&r!=="md"&&r!==Mt(t))throw new Error(Dt);let n=Uint8Array.from(atob(t.replace(/-/g,"+").replace(/_/g,"/")),s=>s.charCodeAt(0)),o=new TextDecoder().decode(Pt(n,{out:new Uint8Array(ar+1)}));if(n.length>0&&!o.includes("\0"))return o}catch{}throw new Error(Dt)}function Bt({text:e,onClose:t}){let r=Ve(),n=r&&r.url+Ot(e);return Y(()=>{n&&Je(n)},[n]),i(te,{title:"The lesson's link",onClose:t,children:[i("p",{children:"The whole lesson is in this link. Open it for each class that you teach, or send it to a colleague."}),n&&i(Qe,{label:"Lesson link",url:n}),i("p",{class:"notice warn",children:"It shows your notes and every answer, so it is not for students. They get the room's link once you start."}),r?.localOnly&&i(_e,{})]})}var lr={class:"You press Next, and every screen follows.",own:"Each student goes through it alone from one link, and can stop and come back. Their first answer counts."};function Wt({text:e,onClose:t}){let[r,n]=G("class"),[o,s]=G({}),a=vt({names:"generated"}),m=xe();return i(te,{title:"Start the lesson",onClose:t,children:[i(at,{legend:"Run it",value:r,choices:[["class","In class"],["own","As homework"]],onChange:n}),i("p",{class:"muted small",children:lr[r]}),i(pt,{value:o,onChange:s}),a.fields,i(fe,{text:m.problem}),i(Z,{look:"primary large",icon:"play",onClick:()=>m.run(()=>a.open({lesson:e,pace:r,...o})),children:"Open a fresh room"})]})}function Zt({step:e,number:t,current:r,onLine:n}){let o=Ce(()=>JSON.stringify({...e,line:0}),[e]),s=Ce(()=>i(hr,{step:e,number:t}),[o,t]);return i("li",{class:"card step-preview","aria-label":`Step ${t}`,"aria-current":r?"step":void 0,children:[i("div",{class:"step-preview-head",children:[i("span",{class:"step-number",children:t}),i("h2",{dir:"auto",children:i(ot,{html:e.heading_html})}),i(Z,{look:"ghost small",icon:"edit",label:`Edit step ${t}`,onClick:()=>n(e.line)})]}),s]})}function hr({step:e,number:t}){let{state:r,poll:n,activity:o,seconds:s}=e;return i(qe,{children:[r&&!n&&i("div",{class:"step-preview-board",style:{aspectRatio:`${rt(r)}`},children:i(tt,{board:r,label:`The board of step ${t}`})}),i("div",{class:"stack step-preview-words","data-wide":!r||!!n||it(e.html),children:[i(nt,{html:e.html}),o==="steer"&&i("p",{class:"notice info",children:["The class votes on ",s?`each move, for ${se(s,"second")}`:"one move","."]}),o==="challenge"&&i(fr,{step:e}),i(ct,{html:e.note_html})]}),r&&n&&i("div",{class:"step-preview-question",children:i(mt,{poll:n,board:n.kind==="choice"?void 0:r})})]})}function fr({step:{limits:e={},unedited:t}}){let{winnable:r,moves:n=0}=t??{},o=e.edits===0&&(r==="no"||n>(e.moves??n));return i("p",{class:`notice ${o?"bad":"info"}`,children:[i("strong",{children:st(e)})," ",r==="yes"&&`With no edit, the solver wins in ${se(n,"move")}.`,r==="no"&&"With no edit, it cannot be won."]})}var ur="This browser will not keep your draft, so a reload would lose it. Download it before you leave.",cr="This draft was deleted in another tab, so a reload would lose it. Change it to keep it again.";function Ut(){let e=new URLSearchParams(location.hash.slice(1)||location.search.slice(1)),[t,r,n]=[e.get("z"),e.get("example"),e.get("draft")];try{if(t!==null)return{text:Ft(t)}}catch(a){return{text:"",problem:de(a)}}return r!==null||e.has("new")?{text:Te.get(r??"")??""}:re().find(a=>n===null||a.id===n)??{text:"",problem:n===null?void 0:"That draft is not in this browser. To pass a lesson on, use \u201CCopy link\u201D or \u201CDownload\u201D."}}function Rt(){let[e,t]=G(Ut);Y(()=>{let n=()=>t(Ut()),o=()=>t(s=>!s.id||s.problem||!s.text.trim()?s:re().find(({id:a})=>a===s.id)??{...s,problem:cr});return addEventListener("hashchange",n),addEventListener("storage",o),()=>{removeEventListener("hashchange",n),removeEventListener("storage",o)}},[]);function r(n,o=ft()){let s=ke({id:o,text:n}),a=Ne(n.trim()?be(o):"lesson#new").href;s&&location.href!==a&&history.replaceState(null,"",a),t({id:o,text:n,problem:s?void 0:ur})}return{...e,edit:n=>r(n,e.id),open:n=>r(n,re().find(o=>o.text===n)?.id)}}var pr=300,vr=3e3;function $t(e){let[t,r]=G({});return Y(()=>{if(!e.trim())return r({});let n=!0,o=setTimeout(s,t.preview?pr:0);async function s(){try{let a=await He(e);n&&r({preview:a,of:e})}catch(a){if(!n)return;r(m=>({...m,problem:de(a)})),a instanceof Ge&&a.code==="too_large"||(o=setTimeout(s,vr))}}return()=>{n=!1,clearTimeout(o)}},[e]),t}function Vn(){let e=Rt(),{text:t}=e,{preview:r,of:n,problem:o}=$t(t),{steps:s=[],mistakes:a=[]}=r??{},[m,f]=G(),p=()=>f(void 0),l=xe(),h=Ee(null),v=Ee(null),[A,y]=G(0),x=s.filter(({line:g})=>g<=A).length,k=t.trim()?ne({text:t,title:r?.title}):"A new lesson",L=!t.trim()&&"Write or open a lesson first.";Y(()=>{e.id&&r&&n===t&&ut(e.id,r.title)},[e.id,r]);let M=g=>g===e.id&&e.edit("");Y(()=>{h.current&&v.current&&v.current.offsetLeft>h.current.offsetLeft+100&&v.current.children[x-1]?.scrollIntoView({block:"nearest"})},[x]);let b=()=>y(h.current?.value.slice(0,h.current.selectionStart).split(`
`).length??0);function O(g){let u=h.current;if(!u)return;let P=u.value.split(`
`),c=P.slice(0,g-1).reduce((w,E)=>w+E.length+1,0);u.blur(),u.setSelectionRange(c,c),u.focus(),u.setSelectionRange(c,c+(P[g-1]?.length??0)),b()}function z(g){p(),l.run(async()=>e.open(await ht(g)))}return i(Ke,{title:k,children:[i("div",{class:"lesson-page",children:[i("div",{class:"lesson-bar",children:[i("h1",{dir:"auto",children:k}),i(Z,{icon:"upload",onClick:()=>f("open"),children:"Open"}),i(Z,{icon:"download",unavailable:L,onClick:()=>Ye(`${(k.toLowerCase().match(/[\p{L}\p{N}]+/gu)??["lesson"]).join("-")}.md`,t),children:"Download"}),i(Z,{icon:"link",unavailable:L,onClick:()=>f("link"),children:"Copy link"}),i(Z,{look:"primary",icon:"play",unavailable:L||a.length>0&&`Mend the mistake on line ${a[0]?.line} first.`,onClick:()=>f("start"),children:"Start the lesson"})]}),i("div",{class:"lesson-source",children:[i(fe,{text:l.problem||e.problem}),i("textarea",{ref:h,class:"input mono","aria-label":"Lesson text","aria-invalid":a.length>0,placeholder:`# The lesson's title

## Its first step`,spellcheck:!1,autocapitalize:"off",autocomplete:"off",translate:!1,value:t,onInput:g=>{l.clear(),e.edit(g.currentTarget.value)},onKeyUp:b,onClick:b,onDrop:g=>{let u=g.dataTransfer?.files[0];u&&(g.preventDefault(),z(u))}}),i(fe,{text:o}),i(mr,{mistakes:a,onLine:O}),i("div",{class:"lesson-status muted small",children:[i("p",{role:"status",children:[r&&`${se(s.length,"step")}, ${a.length?se(a.length,"mistake"):"no mistakes"}. `,e.id&&!e.problem&&!L&&"Saved in this browser."]}),i(Z,{look:"ghost small",icon:"help",onClick:()=>f("format"),children:"How to write one"})]})]}),L?i("div",{class:"lesson-steps",children:[i(De,{onFile:z,onDeleted:M}),i("section",{class:"card stack",children:[i("h2",{children:"Or write your own"}),i(Pe,{})]})]}):i("ol",{ref:v,class:"lesson-steps plain-list","aria-label":"Preview",children:s.map((g,u)=>i(Zt,{step:g,number:u+1,current:u+1===x,onLine:O},u))})]}),m==="open"&&i(te,{title:"Open a lesson",onClose:p,children:i(De,{onFile:z,onChosen:p,onDeleted:M})}),m==="format"&&i(te,{title:"How to write a lesson",onClose:p,children:i(Pe,{})}),m==="link"&&i(Bt,{text:t,onClose:p}),m==="start"&&i(Wt,{text:t,onClose:p}),i(Xe,{})]})}function mr({mistakes:e,onLine:t}){return e.length===0?null:i("ul",{class:"plain-list lesson-mistakes notice bad","aria-label":"Mistakes",children:e.map(({line:r,column:n,message:o})=>i("li",{children:[i(Z,{look:"small",onClick:()=>t(r),children:["Line ",r,n&&`, column ${n}`]}),i("span",{children:o})]},`${r} ${o}`))})}export{Vn as LessonPage};
