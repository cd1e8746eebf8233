import{a as pt,b as vt}from"./chunk-W7YMDOF5.js";import{a as mt}from"./chunk-WYEIDTSV.js";import{a as ct}from"./chunk-CWWUANHB.js";import"./chunk-2VDY36ZX.js";import{g as lt,l as ht}from"./chunk-DXS56YUN.js";import{a as re,b as ft,c as ke,d as ut,e as be,f as ne}from"./chunk-CID6PTKH.js";import{a as st}from"./chunk-6KGAT6UT.js";import{a as fe,b as xe}from"./chunk-E4NHOWR4.js";import{Ab as te,Ba as ae,C as He,Ha as i,Ia as Pe,La as je,Ma as ye,Sb as nt,Tb as ot,Ub as it,V as G,W as Y,Xb as at,Y as Ee,Z as Ce,Za as W,ab as Ke,c as Ne,hb as Ye,ia as Xe,ib as Ve,j as Ze,jb as Je,kb as Qe,mb as _e,pb as et,q as Ge,qb as tt,r as de,rb as rt,y as we}from"./chunk-6HZNCCJX.js";var qt=[["# Title","The lesson's name."],["## Heading","Begins a step. The text under it is for the class."],["> Note","Only hosts see it. Nobody sees a <!-- comment -->."],["```frogger\n\u2026\n```","The step's board, as level text under its game's name. Without one it has the last step's."],["```maze garden\n```","A built-in level."],["```c\n\u2026\n```","Code to show, in colour."],[`- [ ] Wrong
  > Why not
- [x] Right`,"A question of your own, with 2 to 8 choices. Reasons show after the reveal."],["predict: r 5 3","The class picks what the command will do.","predict"],["where: w","The class taps the cell where a marked piece ends up.","tutor"],["steer: 5 seconds","The class votes on each move. Without a time, on one move."],["challenge: 3 edits, 12 moves","Everyone tries to win within the limits. Write 0 edits to allow none."]];function De(){let e=ye(we)??[];function t(r){let n=e.filter(({capabilities:o})=>r&&!o.includes(r));return n.length>0&&` Not in ${n.map(({title:o})=>o).join(" or ")}.`}return i("dl",{class:"lesson-format small",children:qt.map(([r,n,o])=>i("div",{children:[i("dt",{children:i("code",{translate:!1,children:r})}),i("dd",{children:[n,t(o)]})]},r))})}var gt=`# Penguin: a loop that knows when to stop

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
\`SIZE\` is 9, and \`start\` may be negative. Which test keeps the log on the board?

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
\`row\` is one row of tiles, and \`row[c]\` is a log. Which loop removes that log from \`c\` to its right end?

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
`;var yt=`# Survival: mines, kits and hit points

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
`;var Te=new Map(Object.entries({frogger:dt,maze:wt,survival:yt,penguin:gt}));function Me({onFile:e,onChosen:t,onDeleted:r}){let[n,o]=G(re),a=ye(we),s=[...Te].filter(([f])=>f in Xe||a?.some(({name:v})=>v===f));function m(f,v){confirm(`Delete the draft \u201C${v}\u201D from this browser?`)&&(ke({id:f,text:""}),o(re()),r(f))}return i("section",{class:t?"stack lesson-library":"card stack lesson-library",children:[i("h2",{children:"Ready to teach, in 20 minutes"}),s.map(([f,v])=>i("a",{class:"btn",href:`lesson#example=${f}`,onClick:t,children:[i(et,{game:f})," ",ne({text:v})]},f)),n.length>0&&i("h2",{children:"Your drafts"}),n.map(({id:f,...v})=>i("div",{class:"lesson-draft",children:[i("a",{class:"btn",href:be(f),onClick:t,children:[i(Pe,{name:"edit"})," ",i("bdi",{children:ne(v)})]}),i(W,{icon:"trash",label:`Delete ${ne(v)}`,onClick:()=>m(f,ne(v))})]},f)),i("div",{class:"row",children:[i("label",{class:"btn small",children:[i(Pe,{name:"upload"})," Open a file",i("input",{class:"visually-hidden",type:"file",onChange:({currentTarget:f})=>{let v=f.files?.[0];v&&e(v),f.value=""}})]}),t&&i(W,{look:"small",icon:"plus",onClick:()=>{location.hash="new",t()},children:"New lesson"})]})]})}var M=Uint8Array,N=Uint16Array,Re=Int32Array,ze=new M([0,0,0,0,0,0,0,0,1,1,1,1,2,2,2,2,3,3,3,3,4,4,4,4,5,5,5,5,0,0,0,0]),Se=new M([0,0,0,0,1,1,2,2,3,3,4,4,5,5,6,6,7,7,8,8,9,9,10,10,11,11,12,12,13,13,0,0]),Fe=new M([16,17,18,0,8,7,9,6,10,5,11,4,12,3,13,2,14,1,15]),Tt=function(e,t){for(var r=new N(31),n=0;n<31;++n)r[n]=t+=1<<e[n-1];for(var o=new Re(r[30]),n=1;n<30;++n)for(var a=r[n];a<r[n+1];++a)o[a]=a-r[n]<<5|n;return{b:r,r:o}},zt=Tt(ze,2),St=zt.b,Ue=zt.r;St[28]=258,Ue[258]=28;var Lt=Tt(Se,0),Xt=Lt.b,xt=Lt.r,We=new N(32768);for(d=0;d<32768;++d)V=(d&43690)>>1|(d&21845)<<1,V=(V&52428)>>2|(V&13107)<<2,V=(V&61680)>>4|(V&3855)<<4,We[d]=((V&65280)>>8|(V&255)<<8)>>1;var V,d,j=(function(e,t,r){for(var n=e.length,o=0,a=new N(t);o<n;++o)e[o]&&++a[e[o]-1];var s=new N(t);for(o=1;o<t;++o)s[o]=s[o-1]+a[o-1]<<1;var m;if(r){m=new N(1<<t);var f=15-t;for(o=0;o<n;++o)if(e[o])for(var v=o<<4|e[o],h=t-e[o],l=s[e[o]-1]++<<h,p=l|(1<<h)-1;l<=p;++l)m[We[l]>>f]=v}else for(m=new N(n),o=0;o<n;++o)e[o]&&(m[o]=We[s[e[o]-1]++]>>15-e[o]);return m}),ee=new M(288);for(d=0;d<144;++d)ee[d]=8;var d;for(d=144;d<256;++d)ee[d]=9;var d;for(d=256;d<280;++d)ee[d]=7;var d;for(d=280;d<288;++d)ee[d]=8;var d,pe=new M(32);for(d=0;d<32;++d)pe[d]=5;var d,jt=j(ee,9,0),Kt=j(ee,9,1),Yt=j(pe,5,0),Vt=j(pe,5,1),Ie=function(e){for(var t=e[0],r=1;r<e.length;++r)e[r]>t&&(t=e[r]);return t},H=function(e,t,r){var n=t/8|0;return(e[n]|e[n+1]<<8)>>(t&7)&r},Oe=function(e,t){var r=t/8|0;return(e[r]|e[r+1]<<8|e[r+2]<<16)>>(t&7)},qe=function(e){return(e+7)/8|0},At=function(e,t,r){return(t==null||t<0)&&(t=0),(r==null||r>e.length)&&(r=e.length),new M(e.subarray(t,r))};var Jt=["unexpected EOF","invalid block type","invalid length/literal","invalid distance","stream finished","no stream handler",,"no callback","invalid UTF-8 data","invalid extra field","date not in range 1980-2099","filename too long","stream finishing","invalid zip data","comment too long"],Q=function(e,t,r){var n=new Error(t||Jt[e]);if(n.code=e,Error.captureStackTrace&&Error.captureStackTrace(n,Q),!r)throw n;return n},Qt=function(e,t,r,n){var o=e.length,a=n?n.length:0,s=o*8,m=!r,f=t.i,v=m||f!=2,h=t.f||0,l=t.p||0,p=t.b||0,A=t.l,y=t.d,x=t.m,k=t.n;if(!o||h&&!A)return m?new M(0):r.subarray(0,t.b||0);m&&(r=new M(o*3));var L=function(le){var he=r.length;if(le>he){var ge=new M(Math.max(he*2,le));ge.set(r),r=ge}};do{if(!A){h=H(e,l,1);var I=H(e,l+1,3);if(l+=3,I)if(I==1)A=Kt,y=Vt,x=9,k=5;else if(I==2){var B=H(e,l,31)+257,g=H(e,l+10,15)+4,u=B+H(e,l+5,31)+1;l+=14;for(var D=new M(u),c=new M(19),w=0;w<g;++w)c[Fe[w]]=H(e,l+w*3,7);l+=g*3;for(var E=Ie(c),_=(1<<E)-1,$=j(c,E,1),w=0;w<u;){var F=$[H(e,l,_)];l+=F&15;var b=F>>4;if(b<16)D[w++]=b;else{var C=0,T=0;for(b==16?(T=3+H(e,l,3),l+=2,C=D[w-1]):b==17?(T=3+H(e,l,7),l+=3):b==18&&(T=11+H(e,l,127),l+=7);T--;)D[w++]=C}}var U=D.subarray(0,B),P=D.subarray(B);x=Ie(U),k=Ie(P),A=j(U,x,1),y=j(P,k,1)}else Q(1);else{var b=qe(l)+4,O=e[b-4]|e[b-3]<<8,S=b+O;if(S>o){f&&Q(0);break}v&&L(p+O),r.set(e.subarray(b,Math.min(S,b+r.length-p)),p),t.b=p+=O,t.p=l=S*8,t.f=h;continue}if(l>s){f&&Q(0);break}}v&&L(p+131072);for(var se=(1<<x)-1,Z=(1<<k)-1,K=l;;K=l){var C=A[Oe(e,l)&se],R=C>>4;if(l+=C&15,l>s){f&&Q(0);break}if(C||Q(2),R<256)r[p++]=R;else if(R==256){K=l,A=null;break}else{var q=R-254;if(R>264){var w=R-257,z=ze[w];q=H(e,l,(1<<z)-1)+St[w],l+=z}var X=y[Oe(e,l)&Z],oe=X>>4;X||Q(3),l+=X&15;var P=Xt[oe];if(oe>3){var z=Se[oe];P+=Oe(e,l)&(1<<z)-1,l+=z}if(l>s){f&&Q(0);break}v&&L(p+131072);var ie=p+q;if(p<P){var ve=a-P,me=Math.min(P,ie);for(ve+p<0&&Q(3);p<me;++p)r[p]=n[ve+p]}for(;p<ie;++p)r[p]=r[p-P]}}t.l=A,t.p=K,t.b=p,t.f=h,A&&(h=1,t.m=x,t.d=y,t.n=k)}while(!h&&(v||p<r.length));return p!=r.length&&m?At(r,0,p):r.subarray(0,p)},J=function(e,t,r){r<<=t&7;var n=t/8|0;e[n]|=r,e[n+1]|=r>>8},ue=function(e,t,r){r<<=t&7;var n=t/8|0;e[n]|=r,e[n+1]|=r>>8,e[n+2]|=r>>16},Be=function(e,t){for(var r=[],n=0;n<e.length;++n)e[n]&&r.push({s:n,f:e[n]});var o=r.length,a=r.slice();if(o<=1){var s=o&&r[0].s,m=new M(s+1);return m[s]=1,{t:m,l:1}}r.sort(function(B,g){return B.f-g.f}),r.push({s:-1,f:25001});var f=r[0],v=r[1],h=0,l=1,p=2;for(r[0]={s:-1,f:f.f+v.f,l:f,r:v};l!=o-1;)f=r[r[h].f<r[p].f?h++:p++],v=r[h!=l&&r[h].f<r[p].f?h++:p++],r[l++]={s:-1,f:f.f+v.f,l:f,r:v};for(var A=a[0].s,n=1;n<o;++n)a[n].s>A&&(A=a[n].s);var y=new N(A+1),x=$e(r[l-1],y,0);if(x>t){var n=0,k=0,L=x-t,I=1<<L;for(a.sort(function(g,u){return y[u.s]-y[g.s]||g.f-u.f});n<o;++n){var b=a[n].s;if(y[b]>t)k+=I-(1<<x-y[b]),y[b]=t;else break}for(k>>=L;k>0;){var O=a[n].s;y[O]<t?k-=1<<t-y[O]++-1:++n}for(;n>=0&&k;--n){var S=a[n].s;y[S]==t&&(--y[S],++k)}x=t}return{t:new M(y),l:x}},$e=function(e,t,r){return e.s==-1?Math.max($e(e.l,t,r+1),$e(e.r,t,r+1)):t[e.s]=r},kt=function(e){for(var t=e.length;t&&!e[--t];);for(var r=new N(++t),n=0,o=e[0],a=1,s=function(f){r[n++]=f},m=1;m<=t;++m)if(e[m]==o&&m!=t)++a;else{if(!o&&a>2){for(;a>138;a-=138)s(32754);a>2&&(s(a>10?a-11<<5|28690:a-3<<5|12305),a=0)}else if(a>3){for(s(o),--a;a>6;a-=6)s(8304);a>2&&(s(a-3<<5|8208),a=0)}for(;a--;)s(o);a=1,o=e[m]}return{c:r.subarray(0,n),n:t}},ce=function(e,t){for(var r=0,n=0;n<t.length;++n)r+=e[n]*t[n];return r},Et=function(e,t,r){var n=r.length,o=qe(t+2);e[o]=n,e[o+1]=n>>8,e[o+2]=e[o]^255,e[o+3]=e[o+1]^255;for(var a=0;a<n;++a)e[o+a+4]=r[a];return(o+4+n)*8},bt=function(e,t,r,n,o,a,s,m,f,v,h){J(t,h++,r),++o[256];for(var l=Be(o,15),p=l.t,A=l.l,y=Be(a,15),x=y.t,k=y.l,L=kt(p),I=L.c,b=L.n,O=kt(x),S=O.c,B=O.n,g=new N(19),u=0;u<I.length;++u)++g[I[u]&31];for(var u=0;u<S.length;++u)++g[S[u]&31];for(var D=Be(g,7),c=D.t,w=D.l,E=19;E>4&&!c[Fe[E-1]];--E);var _=v+5<<3,$=ce(o,ee)+ce(a,pe)+s,F=ce(o,p)+ce(a,x)+s+14+3*E+ce(g,c)+2*g[16]+3*g[17]+7*g[18];if(f>=0&&_<=$&&_<=F)return Et(t,h,e.subarray(f,f+v));var C,T,U,P;if(J(t,h,1+(F<$)),h+=2,F<$){C=j(p,A,0),T=p,U=j(x,k,0),P=x;var se=j(c,w,0);J(t,h,b-257),J(t,h+5,B-1),J(t,h+10,E-4),h+=14;for(var u=0;u<E;++u)J(t,h+3*u,c[Fe[u]]);h+=3*E;for(var Z=[I,S],K=0;K<2;++K)for(var R=Z[K],u=0;u<R.length;++u){var q=R[u]&31;J(t,h,se[q]),h+=c[q],q>15&&(J(t,h,R[u]>>5&127),h+=R[u]>>12)}}else C=jt,T=ee,U=Yt,P=pe;for(var u=0;u<m;++u){var z=n[u];if(z>255){var q=z>>18&31;ue(t,h,C[q+257]),h+=T[q+257],q>7&&(J(t,h,z>>23&31),h+=ze[q]);var X=z&31;ue(t,h,U[X]),h+=P[X],X>3&&(ue(t,h,z>>5&8191),h+=Se[X])}else ue(t,h,C[z]),h+=T[z]}return ue(t,h,C[256]),h+T[256]},_t=new Re([65540,131080,131088,131104,262176,1048704,1048832,2114560,2117632]),er=new M(0),tr=function(e,t,r,n,o,a){var s=a.z==null?e.length:a.z,m=new M(n+s+5*(1+Math.ceil(s/7e3))+o),f=m.subarray(n,m.length-o),v=a.l,h=(a.r||0)&7,l=a.w||0;if(t){h&&(f[0]=a.r>>3);for(var p=_t[t-1],A=p>>13,y=p&8191,x=(1<<r)-1,k=a.p||new N(32768),L=a.h||new N(x+1),I=Math.ceil(r/3),b=2*I,O=function(Ae){return(e[Ae]^e[Ae+1]<<I^e[Ae+2]<<b)&x},S=new Re(25e3),B=new N(288),g=new N(32),u=0,D=0,c=a.i||0,w=0,E=l;c+2<s;++c){var _=O(c),$=c&32767,F=L[_];if(k[$]=F,L[_]=$,l<=c){var C=s-c;if((u>7e3||w>24576)&&(C>423||!v)){h=bt(e,f,0,S,B,g,D,w,E,c-E,h),w=u=D=0,E=c;for(var T=0;T<286;++T)B[T]=0;for(var T=0;T<30;++T)g[T]=0}var U=2,P=0,se=y,Z=$-F&32767;if(C>2&&_==O(c-Z))for(var K=Math.min(A,C)-1,R=Math.min(32767,c),q=Math.min(258,C);Z<=R&&--se&&$!=F;){if(e[c+U]==e[c+U-Z]){for(var z=0;z<q&&e[c+z]==e[c+z-Z];++z);if(z>U){if(U=z,P=Z,z>K)break;for(var X=Math.min(Z,z-2),oe=0,T=0;T<X;++T){var ie=c-Z+T&32767,ve=k[ie],me=ie-ve&32767;me>oe&&(oe=me,F=ie)}}}$=F,F=k[$],Z+=$-F&32767}if(P){S[w++]=268435456|Ue[U]<<18|xt[P];var le=Ue[U]&31,he=xt[P]&31;D+=ze[le]+Se[he],++B[257+le],++g[he],l=c+U,++u}else S[w++]=e[c],++B[e[c]]}}for(c=Math.max(c,l);c<s;++c)S[w++]=e[c],++B[e[c]];h=bt(e,f,v,S,B,g,D,w,E,c-E,h),v||(a.r=h&7|f[h/8|0]<<3,h-=7,a.h=L,a.p=k,a.i=c)}else{for(var ge=Math.max(s,l+v),c=l;c<ge;c+=65535){var Le=c+65535;Le>=s&&(f[h/8|0]=v,Le=s),h=Et(f,h+1,e.subarray(c,Le))}a.i=s}return At(m,0,n+qe(h)+o)};var rr=function(e,t,r,n,o){if(!o&&(o={l:1},t.dictionary)){var a=t.dictionary.subarray(-32768),s=new M(a.length+e.length);s.set(a),s.set(e,a.length),e=s,o.w=a.length}return tr(e,t.level==null?6:t.level,t.mem==null?o.l?Math.ceil(Math.max(8,Math.min(13,Math.log(e.length)))*1.5):20:12+t.mem,r,n,o)};function Ct(e,t){return rr(e,t||{},0,0)}function Pt(e,t){return Qt(e,{i:2},t&&t.out,t&&t.dictionary)}var nr=typeof TextDecoder<"u"&&new TextDecoder,or=0;try{nr.decode(er,{stream:!0}),or=1}catch{}var ir=128*1024,Dt="This lesson's link is incomplete or damaged. Copy the whole of it again, or open the lesson's file.",Mt=e=>lt(new URLSearchParams({z:e}));function It(e){let t=Array.from(Ct(new TextEncoder().encode(e),{level:9}),n=>String.fromCharCode(n)),r=btoa(t.join("")).replace(/\+/g,"-").replace(/\//g,"_").replace(/=+$/,"");return`lesson#z=${r}.${Mt(r)}.md`}function Ot(e){try{let t=e.replace(/\..*/s,"").replace(/[^\w-]/g,""),[,r]=/^[^.]*\.(\w+)\.m/.exec(e.replace(/[^\w.-]/g,""))??[];if(r&&r!=="md"&&r!==Mt(t))throw new Error(Dt);let n=Uint8Array.from(atob(t.replace(/-/g,"+").replace(/_/g,"/")),a=>a.charCodeAt(0)),o=new TextDecoder().decode(Pt(n,{out:new Uint8Array(ir+1)}));if(n.length>0&&!o.includes("\0"))return o}catch{}throw new Error(Dt)}function Bt({text:e,onClose:t}){let r=Ve(),n=r&&r.url+It(e);return Y(()=>{n&&Je(n)},[n]),i(te,{title:"The lesson's link",onClose:t,children:[i("p",{children:"The whole lesson is in this link. Open it for each class that you teach, or send it to a colleague."}),n&&i(Qe,{label:"Lesson link",url:n}),i("p",{class:"notice warn",children:"It shows your notes and every answer, so it is not for students. They get the room's link once you start."}),r?.localOnly&&i(_e,{})]})}var ar={class:"You press Next, and every screen follows.",own:"Each student goes through it alone from one link, and can stop and come back. Their first answer counts."};function Ft({text:e,onClose:t}){let[r,n]=G("class"),[o,a]=G({}),s=vt({names:"generated"}),m=xe();return i(te,{title:"Start the lesson",onClose:t,children:[i(st,{legend:"Run it",value:r,choices:[["class","In class"],["own","As homework"]],onChange:n}),i("p",{class:"muted small",children:ar[r]}),i(pt,{value:o,onChange:a}),s.fields,i(fe,{text:m.problem}),i(W,{look:"primary large",icon:"play",onClick:()=>m.run(()=>s.open({lesson:e,pace:r,...o})),children:"Open a fresh room"})]})}function Ut({step:e,number:t,current:r,onLine:n}){let o=Ce(()=>JSON.stringify({...e,line:0}),[e]),a=Ce(()=>i(sr,{step:e,number:t}),[o,t]);return i("li",{class:"card step-preview","aria-label":`Step ${t}`,"aria-current":r?"step":void 0,children:[i("div",{class:"step-preview-head",children:[i("span",{class:"step-number",children:t}),i("h2",{dir:"auto",children:i(ot,{html:e.heading_html})}),i(W,{look:"ghost small",icon:"edit",label:`Edit step ${t}`,onClick:()=>n(e.line)})]}),a]})}function sr({step:e,number:t}){let{state:r,poll:n,activity:o,seconds:a}=e;return i(Ne,{children:[r&&!n&&i("div",{class:"step-preview-board",style:{aspectRatio:`${rt(r)}`},children:i(tt,{board:r,label:`The board of step ${t}`})}),i("div",{class:"stack step-preview-words","data-wide":!r||!!n||it(e.html),children:[i(nt,{html:e.html}),o==="steer"&&i("p",{class:"notice info",children:["The class votes on ",a?`each move, for ${ae(a,"second")}`:"one move","."]}),o==="challenge"&&i(lr,{step:e}),i(ct,{html:e.note_html})]}),r&&n&&i("div",{class:"step-preview-question",children:i(mt,{poll:n,board:n.kind==="choice"?void 0:r})})]})}function lr({step:{limits:e={},unedited:t}}){let{winnable:r,moves:n=0}=t??{},o=e.edits===0&&(r==="no"||n>(e.moves??n));return i("p",{class:`notice ${o?"bad":"info"}`,children:[i("strong",{children:at(e)})," ",r==="yes"&&`With no edit, the solver wins in ${ae(n,"move")}.`,r==="no"&&"With no edit, it cannot be won."]})}var hr="This browser will not keep your draft, so a reload would lose it. Download it before you leave.",fr="This draft was deleted in another tab, so a reload would lose it. Change it to keep it again.";function Wt(){let e=new URLSearchParams(location.hash.slice(1)||location.search.slice(1)),[t,r,n]=[e.get("z"),e.get("example"),e.get("draft")];try{if(t!==null)return{text:Ot(t)}}catch(s){return{text:"",problem:de(s)}}return r!==null||e.has("new")?{text:Te.get(r??"")??""}:re().find(s=>n===null||s.id===n)??{text:"",problem:n===null?void 0:"That draft is not in this browser. To pass a lesson on, use \u201CCopy link\u201D or \u201CDownload\u201D."}}function $t(){let[e,t]=G(Wt);Y(()=>{let n=()=>t(Wt()),o=()=>t(a=>!a.id||a.problem||!a.text.trim()?a:re().find(({id:s})=>s===a.id)??{...a,problem:fr});return addEventListener("hashchange",n),addEventListener("storage",o),()=>{removeEventListener("hashchange",n),removeEventListener("storage",o)}},[]);function r(n,o=ft()){let a=ke({id:o,text:n}),s=Ze(n.trim()?be(o):"lesson#new").href;a&&location.href!==s&&history.replaceState(null,"",s),t({id:o,text:n,problem:a?void 0:hr})}return{...e,edit:n=>r(n,e.id),open:n=>r(n,re().find(o=>o.text===n)?.id)}}var ur=300,cr=3e3;function Rt(e){let[t,r]=G({});return Y(()=>{if(!e.trim())return r({});let n=!0,o=setTimeout(a,t.preview?ur:0);async function a(){try{let s=await He(e);n&&r({preview:s,of:e})}catch(s){if(!n)return;r(m=>({...m,problem:de(s)})),s instanceof Ge&&s.code==="too_large"||(o=setTimeout(a,cr))}}return()=>{n=!1,clearTimeout(o)}},[e]),t}function Xn(){let e=$t(),{text:t}=e,{preview:r,of:n,problem:o}=Rt(t),{steps:a=[],mistakes:s=[]}=r??{},[m,f]=G(),v=()=>f(void 0),h=xe(),l=Ee(null),p=Ee(null),[A,y]=G(0),x=a.filter(({line:g})=>g<=A).length,k=t.trim()?ne({text:t,title:r?.title}):"A new lesson",L=!t.trim()&&"Write or open a lesson first.";Y(()=>{e.id&&r&&n===t&&ut(e.id,r.title)},[e.id,r]);let I=g=>g===e.id&&e.edit("");Y(()=>{l.current&&p.current&&p.current.offsetLeft>l.current.offsetLeft+100&&p.current.children[x-1]?.scrollIntoView({block:"nearest"})},[x]);let b=()=>y(l.current?.value.slice(0,l.current.selectionStart).split(`
`).length??0);function O(g){let u=l.current;if(!u)return;let D=u.value.split(`
`),c=D.slice(0,g-1).reduce((w,E)=>w+E.length+1,0);u.blur(),u.setSelectionRange(c,c),u.focus(),u.setSelectionRange(c,c+(D[g-1]?.length??0)),b()}function S(g){v(),h.run(async()=>e.open(await ht(g)))}return i(Ke,{title:k,children:[i("div",{class:"lesson-page",children:[i("div",{class:"lesson-bar",children:[i("h1",{dir:"auto",children:k}),i(W,{icon:"upload",onClick:()=>f("open"),children:"Open"}),i(W,{icon:"download",unavailable:L,onClick:()=>Ye(`${(k.toLowerCase().match(/[\p{L}\p{N}]+/gu)??["lesson"]).join("-")}.md`,t),children:"Download"}),i(W,{icon:"link",unavailable:L,onClick:()=>f("link"),children:"Copy link"}),i(W,{look:"primary",icon:"play",unavailable:L||s.length>0&&`Mend the mistake on line ${s[0]?.line} first.`,onClick:()=>f("start"),children:"Start the lesson"})]}),i("div",{class:"lesson-source",children:[i(fe,{text:h.problem||e.problem}),i("textarea",{ref:l,class:"input mono","aria-label":"Lesson text","aria-invalid":s.length>0,placeholder:`# The lesson's title

## Its first step`,spellcheck:!1,autocapitalize:"off",autocomplete:"off",translate:!1,value:t,onInput:g=>{h.clear(),e.edit(g.currentTarget.value)},onKeyUp:b,onClick:b,onDrop:g=>{let u=g.dataTransfer?.files[0];u&&(g.preventDefault(),S(u))}}),i(fe,{text:o}),i(pr,{mistakes:s,onLine:O}),i("div",{class:"lesson-status muted small",children:[i("p",{role:"status",children:[r&&`${ae(a.length,"step")}, ${s.length?ae(s.length,"mistake"):"no mistakes"}. `,e.id&&!e.problem&&!L&&"Saved in this browser."]}),i(W,{look:"ghost small",icon:"help",onClick:()=>f("format"),children:"How to write one"})]})]}),L?i("div",{class:"lesson-steps",children:[i(Me,{onFile:S,onDeleted:I}),i("section",{class:"card stack",children:[i("h2",{children:"Or write your own"}),i(De,{})]})]}):i("ol",{ref:p,class:"lesson-steps plain-list","aria-label":"Preview",children:a.map((g,u)=>i(Ut,{step:g,number:u+1,current:u+1===x,onLine:O},u))})]}),m==="open"&&i(te,{title:"Open a lesson",onClose:v,children:i(Me,{onFile:S,onChosen:v,onDeleted:I})}),m==="format"&&i(te,{title:"How to write a lesson",onClose:v,children:i(De,{})}),m==="link"&&i(Bt,{text:t,onClose:v}),m==="start"&&i(Ft,{text:t,onClose:v}),i(je,{})]})}function pr({mistakes:e,onLine:t}){return e.length===0?null:i("ul",{class:"plain-list lesson-mistakes notice bad","aria-label":"Mistakes",children:e.map(({line:r,column:n,message:o})=>i("li",{children:[i(W,{look:"small",onClick:()=>t(r),children:["Line ",r,n&&`, column ${n}`]}),i("span",{children:o})]},`${r} ${o}`))})}export{Xn as LessonPage};
