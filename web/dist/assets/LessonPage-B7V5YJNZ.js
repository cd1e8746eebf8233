import{a as vt}from"./chunk-ONFPIWIS.js";import{a as ct,b as pt}from"./chunk-EXXJP5K6.js";import{f as st,k as lt}from"./chunk-VHY7RPOL.js";import{a as re,b as ht,c as ye,d as ft,e as xe,f as ne}from"./chunk-RAAHFY7X.js";import{a as at}from"./chunk-27POGWGN.js";import{a as ut}from"./chunk-YJOV6PJV.js";import{a as fe,b as we}from"./chunk-MZGP2PVR.js";import"./chunk-WLOQWPZI.js";import{Db as rt,Eb as nt,Fb as ot,Ib as it,La as W,Oa as je,S as H,T as K,V as Se,Va as Ye,W as Ae,Wa as Ke,Xa as Ve,Ya as Je,_a as Qe,bb as _e,c as Ne,cb as et,db as tt,h as Re,na as ae,o as Ze,p as de,qb as te,ta as i,ua as Ee,v as Ge,xa as qe,ya as Xe,z as He}from"./chunk-UIZAMOUB.js";var $t=[["# Title","The lesson's name."],["## Heading","Begins a step. The text under it is for the class."],["> Note","Only hosts see it. Nobody sees a <!-- comment -->."],["```frogger\n\u2026\n```","The step's board, as level text under its game's name. Without one it has the last step's."],["```maze garden\n```","A built-in level."],["```c\n\u2026\n```","Code to show, in colour."],[`- [ ] Wrong
  > Why not
- [x] Right`,"A question of your own, with 2 to 8 choices. Reasons show after the reveal."],["predict: r 5 3","The class picks what the command will do.","predict"],["where: w","The class taps the cell where a marked piece ends up.","tutor"],["steer: 5 seconds","The class votes on each move. Without a time, on one move."],["challenge: 3 edits, 12 moves","Everyone tries to win within the limits. Write 0 edits to allow none."]];function Ce(){let e=Xe(Ge)??[];function t(r){let n=e.filter(({capabilities:o})=>r&&!o.includes(r));return n.length>0&&` Not in ${n.map(({title:o})=>o).join(" or ")}.`}return i("dl",{class:"lesson-format small",children:$t.map(([r,n,o])=>i("div",{children:[i("dt",{children:i("code",{translate:!1,children:r})}),i("dd",{children:[n,t(o)]})]},r))})}var mt=`# Frogger: logs, rows and hops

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

## Lay a log
\`l row start end\` lays a log along a row.
> 1 minute. A warm-up. Both ends count, so the loop needs \`<=\` and not \`<\`.

predict: l 6 2 5

## Past the edge
The board has only nine columns.
> 1 minute. Many programs refuse this, and some write past the end of the array.

predict: l 5 6 11

## The loop for \`l\`
\`\`\`c
for (int col = start; col <= end; col++) {
    if (/* this test */) {
        board[row][col].type = LOG;
    }
}
\`\`\`
\`SIZE\` is 9, and \`start\` may be negative. Which test keeps the log on the board?

- [ ] \`col < SIZE\`
  > A log that starts at -2 would be written before the row begins.
- [ ] \`col >= 0 && col <= SIZE\`
  > The last column is 8. Column 9 is the first cell of the next row.
- [x] \`col >= 0 && col < SIZE\`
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

## The frog's own row
Now the frog is in the row.
> 1 minute. Nothing changes, not even the log that the frog is not on.

predict: c 7

## One log or two?
\`r row col\` removes a log. Look closely at row 5.
> 2 minutes, and the heart of the lesson. If the class splits, use "Discuss and vote again".
> The program walks left and then right from the cell, and stops at the first cell that is not a log.

predict: r 5 3

## The loop for \`r\`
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
  while (c < SIZE
         && row[c] == LOG)
    row[c++] = WATER;
  \`\`\`
  > It stops at the edge, or at the first cell that is not a log.
- [ ]
  \`\`\`c
  while (row[c] == LOG
         && c < SIZE)
    row[c++] = WATER;
  \`\`\`
  > At the edge it reads \`row[9]\` before it checks \`c\`.

> 2 minutes. Two of them differ only in order. Ask what \`&&\` does when its left side is false.

## Next to the frog
The frog is in row 7, but not on this log.
> 1 minute. Compare it with \`c 7\`: \`r\` asks whether the frog is on this log, not whether it is in this row.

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
`;var gt=`# The maze: walls, monsters and lines of sight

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
`;var dt=`# Survival: mines, kits and hit points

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
`;var ke=new Map(Object.entries({frogger:mt,maze:gt,survival:dt}));function Pe({onFile:e,onChosen:t,onDeleted:r}){let[n,o]=H(re);function a(s,f){confirm(`Delete the draft \u201C${f}\u201D from this browser?`)&&(ye({id:s,text:""}),o(re()),r(s))}return i("section",{class:t?"stack lesson-library":"card stack lesson-library",children:[i("h2",{children:"Ready to teach, in 20 minutes"}),[...ke].map(([s,f])=>i("a",{class:"btn",href:`lesson#example=${s}`,onClick:t,children:[i(_e,{game:s})," ",ne({text:f})]},s)),n.length>0&&i("h2",{children:"Your drafts"}),n.map(({id:s,...f})=>i("div",{class:"lesson-draft",children:[i("a",{class:"btn",href:xe(s),onClick:t,children:[i(Ee,{name:"edit"})," ",i("bdi",{children:ne(f)})]}),i(W,{icon:"trash",label:`Delete ${ne(f)}`,onClick:()=>a(s,ne(f))})]},s)),i("div",{class:"row",children:[i("label",{class:"btn small",children:[i(Ee,{name:"upload"})," Open a file",i("input",{class:"visually-hidden",type:"file",onChange:({currentTarget:s})=>{let f=s.files?.[0];f&&e(f),s.value=""}})]}),t&&i(W,{look:"small",icon:"plus",onClick:()=>{location.hash="new",t()},children:"New lesson"})]})]})}var M=Uint8Array,Z=Uint16Array,We=Int32Array,be=new M([0,0,0,0,0,0,0,0,1,1,1,1,2,2,2,2,3,3,3,3,4,4,4,4,5,5,5,5,0,0,0,0]),Te=new M([0,0,0,0,1,1,2,2,3,3,4,4,5,5,6,6,7,7,8,8,9,9,10,10,11,11,12,12,13,13,0,0]),Oe=new M([16,17,18,0,8,7,9,6,10,5,11,4,12,3,13,2,14,1,15]),kt=function(e,t){for(var r=new Z(31),n=0;n<31;++n)r[n]=t+=1<<e[n-1];for(var o=new We(r[30]),n=1;n<30;++n)for(var a=r[n];a<r[n+1];++a)o[a]=a-r[n]<<5|n;return{b:r,r:o}},bt=kt(be,2),Tt=bt.b,Be=bt.r;Tt[28]=258,Be[258]=28;var zt=kt(Te,0),Gt=zt.b,wt=zt.r,Fe=new Z(32768);for(g=0;g<32768;++g)V=(g&43690)>>1|(g&21845)<<1,V=(V&52428)>>2|(V&13107)<<2,V=(V&61680)>>4|(V&3855)<<4,Fe[g]=((V&65280)>>8|(V&255)<<8)>>1;var V,g,j=(function(e,t,r){for(var n=e.length,o=0,a=new Z(t);o<n;++o)e[o]&&++a[e[o]-1];var s=new Z(t);for(o=1;o<t;++o)s[o]=s[o-1]+a[o-1]<<1;var f;if(r){f=new Z(1<<t);var m=15-t;for(o=0;o<n;++o)if(e[o])for(var d=o<<4|e[o],h=t-e[o],l=s[e[o]-1]++<<h,p=l|(1<<h)-1;l<=p;++l)f[Fe[l]>>m]=d}else for(f=new Z(n),o=0;o<n;++o)e[o]&&(f[o]=Fe[s[e[o]-1]++]>>15-e[o]);return f}),ee=new M(288);for(g=0;g<144;++g)ee[g]=8;var g;for(g=144;g<256;++g)ee[g]=9;var g;for(g=256;g<280;++g)ee[g]=7;var g;for(g=280;g<288;++g)ee[g]=8;var g,pe=new M(32);for(g=0;g<32;++g)pe[g]=5;var g,Ht=j(ee,9,0),qt=j(ee,9,1),Xt=j(pe,5,0),jt=j(pe,5,1),De=function(e){for(var t=e[0],r=1;r<e.length;++r)e[r]>t&&(t=e[r]);return t},q=function(e,t,r){var n=t/8|0;return(e[n]|e[n+1]<<8)>>(t&7)&r},Me=function(e,t){var r=t/8|0;return(e[r]|e[r+1]<<8|e[r+2]<<16)>>(t&7)},$e=function(e){return(e+7)/8|0},Lt=function(e,t,r){return(t==null||t<0)&&(t=0),(r==null||r>e.length)&&(r=e.length),new M(e.subarray(t,r))};var Yt=["unexpected EOF","invalid block type","invalid length/literal","invalid distance","stream finished","no stream handler",,"no callback","invalid UTF-8 data","invalid extra field","date not in range 1980-2099","filename too long","stream finishing","invalid zip data","comment too long"],Q=function(e,t,r){var n=new Error(t||Yt[e]);if(n.code=e,Error.captureStackTrace&&Error.captureStackTrace(n,Q),!r)throw n;return n},Kt=function(e,t,r,n){var o=e.length,a=n?n.length:0,s=o*8,f=!r,m=t.i,d=f||m!=2,h=t.f||0,l=t.p||0,p=t.b||0,A=t.l,y=t.d,x=t.m,k=t.n;if(!o||h&&!A)return f?new M(0):r.subarray(0,t.b||0);f&&(r=new M(o*3));var S=function(le){var he=r.length;if(le>he){var ge=new M(Math.max(he*2,le));ge.set(r),r=ge}};do{if(!A){h=q(e,l,1);var I=q(e,l+1,3);if(l+=3,I)if(I==1)A=qt,y=jt,x=9,k=5;else if(I==2){var B=q(e,l,31)+257,v=q(e,l+10,15)+4,u=B+q(e,l+5,31)+1;l+=14;for(var D=new M(u),c=new M(19),w=0;w<v;++w)c[Oe[w]]=q(e,l+w*3,7);l+=v*3;for(var E=De(c),_=(1<<E)-1,$=j(c,E,1),w=0;w<u;){var F=$[q(e,l,_)];l+=F&15;var b=F>>4;if(b<16)D[w++]=b;else{var C=0,T=0;for(b==16?(T=3+q(e,l,3),l+=2,C=D[w-1]):b==17?(T=3+q(e,l,7),l+=3):b==18&&(T=11+q(e,l,127),l+=7);T--;)D[w++]=C}}var U=D.subarray(0,B),P=D.subarray(B);x=De(U),k=De(P),A=j(U,x,1),y=j(P,k,1)}else Q(1);else{var b=$e(l)+4,O=e[b-4]|e[b-3]<<8,L=b+O;if(L>o){m&&Q(0);break}d&&S(p+O),r.set(e.subarray(b,Math.min(L,b+r.length-p)),p),t.b=p+=O,t.p=l=L*8,t.f=h;continue}if(l>s){m&&Q(0);break}}d&&S(p+131072);for(var se=(1<<x)-1,G=(1<<k)-1,Y=l;;Y=l){var C=A[Me(e,l)&se],N=C>>4;if(l+=C&15,l>s){m&&Q(0);break}if(C||Q(2),N<256)r[p++]=N;else if(N==256){Y=l,A=null;break}else{var R=N-254;if(N>264){var w=N-257,z=be[w];R=q(e,l,(1<<z)-1)+Tt[w],l+=z}var X=y[Me(e,l)&G],oe=X>>4;X||Q(3),l+=X&15;var P=Gt[oe];if(oe>3){var z=Te[oe];P+=Me(e,l)&(1<<z)-1,l+=z}if(l>s){m&&Q(0);break}d&&S(p+131072);var ie=p+R;if(p<P){var ve=a-P,me=Math.min(P,ie);for(ve+p<0&&Q(3);p<me;++p)r[p]=n[ve+p]}for(;p<ie;++p)r[p]=r[p-P]}}t.l=A,t.p=Y,t.b=p,t.f=h,A&&(h=1,t.m=x,t.d=y,t.n=k)}while(!h&&(d||p<r.length));return p!=r.length&&f?Lt(r,0,p):r.subarray(0,p)},J=function(e,t,r){r<<=t&7;var n=t/8|0;e[n]|=r,e[n+1]|=r>>8},ue=function(e,t,r){r<<=t&7;var n=t/8|0;e[n]|=r,e[n+1]|=r>>8,e[n+2]|=r>>16},Ie=function(e,t){for(var r=[],n=0;n<e.length;++n)e[n]&&r.push({s:n,f:e[n]});var o=r.length,a=r.slice();if(o<=1){var s=o&&r[0].s,f=new M(s+1);return f[s]=1,{t:f,l:1}}r.sort(function(B,v){return B.f-v.f}),r.push({s:-1,f:25001});var m=r[0],d=r[1],h=0,l=1,p=2;for(r[0]={s:-1,f:m.f+d.f,l:m,r:d};l!=o-1;)m=r[r[h].f<r[p].f?h++:p++],d=r[h!=l&&r[h].f<r[p].f?h++:p++],r[l++]={s:-1,f:m.f+d.f,l:m,r:d};for(var A=a[0].s,n=1;n<o;++n)a[n].s>A&&(A=a[n].s);var y=new Z(A+1),x=Ue(r[l-1],y,0);if(x>t){var n=0,k=0,S=x-t,I=1<<S;for(a.sort(function(v,u){return y[u.s]-y[v.s]||v.f-u.f});n<o;++n){var b=a[n].s;if(y[b]>t)k+=I-(1<<x-y[b]),y[b]=t;else break}for(k>>=S;k>0;){var O=a[n].s;y[O]<t?k-=1<<t-y[O]++-1:++n}for(;n>=0&&k;--n){var L=a[n].s;y[L]==t&&(--y[L],++k)}x=t}return{t:new M(y),l:x}},Ue=function(e,t,r){return e.s==-1?Math.max(Ue(e.l,t,r+1),Ue(e.r,t,r+1)):t[e.s]=r},yt=function(e){for(var t=e.length;t&&!e[--t];);for(var r=new Z(++t),n=0,o=e[0],a=1,s=function(m){r[n++]=m},f=1;f<=t;++f)if(e[f]==o&&f!=t)++a;else{if(!o&&a>2){for(;a>138;a-=138)s(32754);a>2&&(s(a>10?a-11<<5|28690:a-3<<5|12305),a=0)}else if(a>3){for(s(o),--a;a>6;a-=6)s(8304);a>2&&(s(a-3<<5|8208),a=0)}for(;a--;)s(o);a=1,o=e[f]}return{c:r.subarray(0,n),n:t}},ce=function(e,t){for(var r=0,n=0;n<t.length;++n)r+=e[n]*t[n];return r},St=function(e,t,r){var n=r.length,o=$e(t+2);e[o]=n,e[o+1]=n>>8,e[o+2]=e[o]^255,e[o+3]=e[o+1]^255;for(var a=0;a<n;++a)e[o+a+4]=r[a];return(o+4+n)*8},xt=function(e,t,r,n,o,a,s,f,m,d,h){J(t,h++,r),++o[256];for(var l=Ie(o,15),p=l.t,A=l.l,y=Ie(a,15),x=y.t,k=y.l,S=yt(p),I=S.c,b=S.n,O=yt(x),L=O.c,B=O.n,v=new Z(19),u=0;u<I.length;++u)++v[I[u]&31];for(var u=0;u<L.length;++u)++v[L[u]&31];for(var D=Ie(v,7),c=D.t,w=D.l,E=19;E>4&&!c[Oe[E-1]];--E);var _=d+5<<3,$=ce(o,ee)+ce(a,pe)+s,F=ce(o,p)+ce(a,x)+s+14+3*E+ce(v,c)+2*v[16]+3*v[17]+7*v[18];if(m>=0&&_<=$&&_<=F)return St(t,h,e.subarray(m,m+d));var C,T,U,P;if(J(t,h,1+(F<$)),h+=2,F<$){C=j(p,A,0),T=p,U=j(x,k,0),P=x;var se=j(c,w,0);J(t,h,b-257),J(t,h+5,B-1),J(t,h+10,E-4),h+=14;for(var u=0;u<E;++u)J(t,h+3*u,c[Oe[u]]);h+=3*E;for(var G=[I,L],Y=0;Y<2;++Y)for(var N=G[Y],u=0;u<N.length;++u){var R=N[u]&31;J(t,h,se[R]),h+=c[R],R>15&&(J(t,h,N[u]>>5&127),h+=N[u]>>12)}}else C=Ht,T=ee,U=Xt,P=pe;for(var u=0;u<f;++u){var z=n[u];if(z>255){var R=z>>18&31;ue(t,h,C[R+257]),h+=T[R+257],R>7&&(J(t,h,z>>23&31),h+=be[R]);var X=z&31;ue(t,h,U[X]),h+=P[X],X>3&&(ue(t,h,z>>5&8191),h+=Te[X])}else ue(t,h,C[z]),h+=T[z]}return ue(t,h,C[256]),h+T[256]},Vt=new We([65540,131080,131088,131104,262176,1048704,1048832,2114560,2117632]),Jt=new M(0),Qt=function(e,t,r,n,o,a){var s=a.z==null?e.length:a.z,f=new M(n+s+5*(1+Math.ceil(s/7e3))+o),m=f.subarray(n,f.length-o),d=a.l,h=(a.r||0)&7,l=a.w||0;if(t){h&&(m[0]=a.r>>3);for(var p=Vt[t-1],A=p>>13,y=p&8191,x=(1<<r)-1,k=a.p||new Z(32768),S=a.h||new Z(x+1),I=Math.ceil(r/3),b=2*I,O=function(Le){return(e[Le]^e[Le+1]<<I^e[Le+2]<<b)&x},L=new We(25e3),B=new Z(288),v=new Z(32),u=0,D=0,c=a.i||0,w=0,E=l;c+2<s;++c){var _=O(c),$=c&32767,F=S[_];if(k[$]=F,S[_]=$,l<=c){var C=s-c;if((u>7e3||w>24576)&&(C>423||!d)){h=xt(e,m,0,L,B,v,D,w,E,c-E,h),w=u=D=0,E=c;for(var T=0;T<286;++T)B[T]=0;for(var T=0;T<30;++T)v[T]=0}var U=2,P=0,se=y,G=$-F&32767;if(C>2&&_==O(c-G))for(var Y=Math.min(A,C)-1,N=Math.min(32767,c),R=Math.min(258,C);G<=N&&--se&&$!=F;){if(e[c+U]==e[c+U-G]){for(var z=0;z<R&&e[c+z]==e[c+z-G];++z);if(z>U){if(U=z,P=G,z>Y)break;for(var X=Math.min(G,z-2),oe=0,T=0;T<X;++T){var ie=c-G+T&32767,ve=k[ie],me=ie-ve&32767;me>oe&&(oe=me,F=ie)}}}$=F,F=k[$],G+=$-F&32767}if(P){L[w++]=268435456|Be[U]<<18|wt[P];var le=Be[U]&31,he=wt[P]&31;D+=be[le]+Te[he],++B[257+le],++v[he],l=c+U,++u}else L[w++]=e[c],++B[e[c]]}}for(c=Math.max(c,l);c<s;++c)L[w++]=e[c],++B[e[c]];h=xt(e,m,d,L,B,v,D,w,E,c-E,h),d||(a.r=h&7|m[h/8|0]<<3,h-=7,a.h=S,a.p=k,a.i=c)}else{for(var ge=Math.max(s,l+d),c=l;c<ge;c+=65535){var ze=c+65535;ze>=s&&(m[h/8|0]=d,ze=s),h=St(m,h+1,e.subarray(c,ze))}a.i=s}return Lt(f,0,n+$e(h)+o)};var _t=function(e,t,r,n,o){if(!o&&(o={l:1},t.dictionary)){var a=t.dictionary.subarray(-32768),s=new M(a.length+e.length);s.set(a),s.set(e,a.length),e=s,o.w=a.length}return Qt(e,t.level==null?6:t.level,t.mem==null?o.l?Math.ceil(Math.max(8,Math.min(13,Math.log(e.length)))*1.5):20:12+t.mem,r,n,o)};function At(e,t){return _t(e,t||{},0,0)}function Et(e,t){return Kt(e,{i:2},t&&t.out,t&&t.dictionary)}var er=typeof TextDecoder<"u"&&new TextDecoder,tr=0;try{er.decode(Jt,{stream:!0}),tr=1}catch{}var rr=128*1024,Ct="This lesson's link is incomplete or damaged. Copy the whole of it again, or open the lesson's file.",Pt=e=>st(new URLSearchParams({z:e}));function Dt(e){let t=Array.from(At(new TextEncoder().encode(e),{level:9}),n=>String.fromCharCode(n)),r=btoa(t.join("")).replace(/\+/g,"-").replace(/\//g,"_").replace(/=+$/,"");return`lesson#z=${r}.${Pt(r)}.md`}function Mt(e){try{let t=e.replace(/\..*/s,"").replace(/[^\w-]/g,""),[,r]=/^[^.]*\.(\w+)\.m/.exec(e.replace(/[^\w.-]/g,""))??[];if(r&&r!=="md"&&r!==Pt(t))throw new Error(Ct);let n=Uint8Array.from(atob(t.replace(/-/g,"+").replace(/_/g,"/")),a=>a.charCodeAt(0)),o=new TextDecoder().decode(Et(n,{out:new Uint8Array(rr+1)}));if(n.length>0&&!o.includes("\0"))return o}catch{}throw new Error(Ct)}function It({text:e,onClose:t}){let r=Ke(),n=r&&r.url+Dt(e);return K(()=>{n&&Ve(n)},[n]),i(te,{title:"The lesson's link",onClose:t,children:[i("p",{children:"The whole lesson is in this link. Open it for each class that you teach, or send it to a colleague."}),n&&i(Je,{label:"Lesson link",url:n}),i("p",{class:"notice warn",children:"It shows your notes and every answer, so it is not for students. They get the room's link once you start."}),r?.localOnly&&i(Qe,{})]})}var nr={class:"You press Next, and every screen follows.",own:"Each student goes through it alone from one link, and can stop and come back. Their first answer counts."};function Ot({text:e,onClose:t}){let[r,n]=H("class"),[o,a]=H({}),s=pt({names:"generated"}),f=we();return i(te,{title:"Start the lesson",onClose:t,children:[i(at,{legend:"Run it",value:r,choices:[["class","In class"],["own","As homework"]],onChange:n}),i("p",{class:"muted small",children:nr[r]}),i(ct,{value:o,onChange:a}),s.fields,i(fe,{text:f.problem}),i(W,{look:"primary large",icon:"play",onClick:()=>f.run(()=>s.open({lesson:e,pace:r,...o})),children:"Open a fresh room"})]})}function Bt({step:e,number:t,current:r,onLine:n}){let o=Ae(()=>JSON.stringify({...e,line:0}),[e]),a=Ae(()=>i(or,{step:e,number:t}),[o,t]);return i("li",{class:"card step-preview","aria-label":`Step ${t}`,"aria-current":r?"step":void 0,children:[i("div",{class:"step-preview-head",children:[i("span",{class:"step-number",children:t}),i("h2",{dir:"auto",children:i(nt,{html:e.heading_html})}),i(W,{look:"ghost small",icon:"edit",label:`Edit step ${t}`,onClick:()=>n(e.line)})]}),a]})}function or({step:e,number:t}){let{state:r,poll:n,activity:o,seconds:a}=e;return i(Ne,{children:[r&&!n&&i("div",{class:"step-preview-board",style:{aspectRatio:`${tt(r)}`},children:i(et,{board:r,label:`The board of step ${t}`})}),i("div",{class:"stack step-preview-words","data-wide":!r||!!n||ot(e.html),children:[i(rt,{html:e.html}),o==="steer"&&i("p",{class:"notice info",children:["The class votes on ",a?`each move, for ${ae(a,"second")}`:"one move","."]}),o==="challenge"&&i(ir,{step:e}),i(ut,{html:e.note_html})]}),r&&n&&i("div",{class:"step-preview-question",children:i(vt,{poll:n,board:n.kind==="choice"?void 0:r})})]})}function ir({step:{limits:e={},unedited:t}}){let{winnable:r,moves:n=0}=t??{},o=e.edits===0&&(r==="no"||n>(e.moves??n));return i("p",{class:`notice ${o?"bad":"info"}`,children:[i("strong",{children:it(e)})," ",r==="yes"&&`With no edit, the solver wins in ${ae(n,"move")}.`,r==="no"&&"With no edit, it cannot be won."]})}var ar="This browser will not keep your draft, so a reload would lose it. Download it before you leave.",sr="This draft was deleted in another tab, so a reload would lose it. Change it to keep it again.";function Ft(){let e=new URLSearchParams(location.hash.slice(1)||location.search.slice(1)),[t,r,n]=[e.get("z"),e.get("example"),e.get("draft")];try{if(t!==null)return{text:Mt(t)}}catch(s){return{text:"",problem:de(s)}}return r!==null||e.has("new")?{text:ke.get(r??"")??""}:re().find(s=>n===null||s.id===n)??{text:"",problem:n===null?void 0:"That draft is not in this browser. To pass a lesson on, use \u201CCopy link\u201D or \u201CDownload\u201D."}}function Ut(){let[e,t]=H(Ft);K(()=>{let n=()=>t(Ft()),o=()=>t(a=>!a.id||a.problem||!a.text.trim()?a:re().find(({id:s})=>s===a.id)??{...a,problem:sr});return addEventListener("hashchange",n),addEventListener("storage",o),()=>{removeEventListener("hashchange",n),removeEventListener("storage",o)}},[]);function r(n,o=ht()){let a=ye({id:o,text:n}),s=Re(n.trim()?xe(o):"lesson#new").href;a&&location.href!==s&&history.replaceState(null,"",s),t({id:o,text:n,problem:a?void 0:ar})}return{...e,edit:n=>r(n,e.id),open:n=>r(n,re().find(o=>o.text===n)?.id)}}var lr=300,hr=3e3;function Wt(e){let[t,r]=H({});return K(()=>{if(!e.trim())return r({});let n=!0,o=setTimeout(a,t.preview?lr:0);async function a(){try{let s=await He(e);n&&r({preview:s,of:e})}catch(s){if(!n)return;r(f=>({...f,problem:de(s)})),s instanceof Ze&&s.code==="too_large"||(o=setTimeout(a,hr))}}return()=>{n=!1,clearTimeout(o)}},[e]),t}function Wn(){let e=Ut(),{text:t}=e,{preview:r,of:n,problem:o}=Wt(t),{steps:a=[],mistakes:s=[]}=r??{},[f,m]=H(),d=()=>m(void 0),h=we(),l=Se(null),p=Se(null),[A,y]=H(0),x=a.filter(({line:v})=>v<=A).length,k=t.trim()?ne({text:t,title:r?.title}):"A new lesson",S=!t.trim()&&"Write or open a lesson first.";K(()=>{e.id&&r&&n===t&&ft(e.id,r.title)},[e.id,r]);let I=v=>v===e.id&&e.edit("");K(()=>{l.current&&p.current&&p.current.offsetLeft>l.current.offsetLeft+100&&p.current.children[x-1]?.scrollIntoView({block:"nearest"})},[x]);let b=()=>y(l.current?.value.slice(0,l.current.selectionStart).split(`
`).length??0);function O(v){let u=l.current;if(!u)return;let D=u.value.split(`
`),c=D.slice(0,v-1).reduce((w,E)=>w+E.length+1,0);u.blur(),u.setSelectionRange(c,c),u.focus(),u.setSelectionRange(c,c+(D[v-1]?.length??0)),b()}function L(v){d(),h.run(async()=>e.open(await lt(v)))}return i(je,{title:k,children:[i("div",{class:"lesson-page",children:[i("div",{class:"lesson-bar",children:[i("h1",{dir:"auto",children:k}),i(W,{icon:"upload",onClick:()=>m("open"),children:"Open"}),i(W,{icon:"download",unavailable:S,onClick:()=>Ye(`${(k.toLowerCase().match(/[\p{L}\p{N}]+/gu)??["lesson"]).join("-")}.md`,t),children:"Download"}),i(W,{icon:"link",unavailable:S,onClick:()=>m("link"),children:"Copy link"}),i(W,{look:"primary",icon:"play",unavailable:S||s.length>0&&`Mend the mistake on line ${s[0]?.line} first.`,onClick:()=>m("start"),children:"Start the lesson"})]}),i("div",{class:"lesson-source",children:[i(fe,{text:h.problem||e.problem}),i("textarea",{ref:l,class:"input mono","aria-label":"Lesson text","aria-invalid":s.length>0,placeholder:`# The lesson's title

## Its first step`,spellcheck:!1,autocapitalize:"off",autocomplete:"off",translate:!1,value:t,onInput:v=>{h.clear(),e.edit(v.currentTarget.value)},onKeyUp:b,onClick:b,onDrop:v=>{let u=v.dataTransfer?.files[0];u&&(v.preventDefault(),L(u))}}),i(fe,{text:o}),i(fr,{mistakes:s,onLine:O}),i("div",{class:"lesson-status muted small",children:[i("p",{role:"status",children:[r&&`${ae(a.length,"step")}, ${s.length?ae(s.length,"mistake"):"no mistakes"}. `,e.id&&!e.problem&&!S&&"Saved in this browser."]}),i(W,{look:"ghost small",icon:"help",onClick:()=>m("format"),children:"How to write one"})]})]}),S?i("div",{class:"lesson-steps",children:[i(Pe,{onFile:L,onDeleted:I}),i("section",{class:"card stack",children:[i("h2",{children:"Or write your own"}),i(Ce,{})]})]}):i("ol",{ref:p,class:"lesson-steps plain-list","aria-label":"Preview",children:a.map((v,u)=>i(Bt,{step:v,number:u+1,current:u+1===x,onLine:O},u))})]}),f==="open"&&i(te,{title:"Open a lesson",onClose:d,children:i(Pe,{onFile:L,onChosen:d,onDeleted:I})}),f==="format"&&i(te,{title:"How to write a lesson",onClose:d,children:i(Ce,{})}),f==="link"&&i(It,{text:t,onClose:d}),f==="start"&&i(Ot,{text:t,onClose:d}),i(qe,{})]})}function fr({mistakes:e,onLine:t}){return e.length===0?null:i("ul",{class:"plain-list lesson-mistakes notice bad","aria-label":"Mistakes",children:e.map(({line:r,column:n,message:o})=>i("li",{children:[i(W,{look:"small",onClick:()=>t(r),children:["Line ",r,n&&`, column ${n}`]}),i("span",{children:o})]},`${r} ${o}`))})}export{Wn as LessonPage};
