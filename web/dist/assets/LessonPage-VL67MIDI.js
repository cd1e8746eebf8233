import{a as ut}from"./chunk-O52SNDIG.js";import{a as ht,b as ft}from"./chunk-5H5YSSQ5.js";import{a as at}from"./chunk-RP4QZT27.js";import{a as re,b as st,c as ye,d as xe,e as ne}from"./chunk-6HIMM55W.js";import{a as ot}from"./chunk-XDAB7X7O.js";import{a as lt}from"./chunk-HA5Y7WRX.js";import{a as fe,b as we}from"./chunk-DBLR24FX.js";import"./chunk-D4KMJBFA.js";import{Db as rt,Eb as nt,Fb as it,La as U,Oa as je,S as Z,T as _,V as Se,Va as Ye,W as Ae,Wa as Ke,Xa as Ve,Ya as Je,_a as Qe,bb as _e,c as Ge,cb as et,db as tt,h as Re,na as ae,o as We,p as de,qb as te,ta as a,ua as Ce,v as He,xa as qe,ya as Xe,z as Ze}from"./chunk-P4A2WVJI.js";var Ft=[["# Title","The lesson's name."],["## Heading","Begins a step. The text under it is for the class."],["> Note","Only hosts see it."],["```frogger\n\u2026\n```","The step's board, as level text under its game's name. Without one it has the last step's."],["```maze garden\n```","A built-in level."],["predict: r 5 3","The class picks what the command will do.","predict"],["where: w","The class taps the cell where a marked piece ends up.","tutor"],["steer: 5 seconds","The class votes on each move. Without a time, on one move."],["challenge: 3 edits, 12 moves","Everyone tries to win within the limits. Write 0 edits to allow none."]];function Pe(){let e=Xe(He)??[];function t(r){let n=e.filter(({capabilities:i})=>r&&!i.includes(r));return n.length>0&&` Not in ${n.map(({title:i})=>i).join(" or ")}.`}return a("dl",{class:"lesson-format small",children:Ft.map(([r,n,i])=>a("div",{children:[a("dt",{children:a("code",{translate:!1,children:r})}),a("dd",{children:[n,t(i)]})]},r))})}var ct=`# Frogger: logs, rows and hops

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
> 2 minutes. Many programs refuse this, and some write past the end of the array. Ask where the bounds check belongs: around the loop, or inside it?

predict: l 5 6 11

## A row with turtles
Look at what is already in row 2. This log would not touch it.
> 2 minutes. One turtle anywhere in the row forbids the log, so the program must scan the whole row before it changes a cell.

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
> 3 minutes, and the heart of the lesson. If the class splits, use "Discuss and vote again".
> The program walks left and then right from the cell, and stops at the first cell that is not a log.

predict: r 5 3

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
`;var pt=`# The maze: walls, monsters and lines of sight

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
> 2 minutes. Winning takes two conditions, so the program needs a flag that remembers the rescue.

\`\`\`maze
#########
#S  #   #
# # # # #
#     #P#
#######E#
\`\`\`
predict: s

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
> 2 minutes. The loop that looks along the column must stop at the first wall.

\`\`\`maze
#########
#P     S#
## #### #
####### #
#M    # #
#######E#
\`\`\`
predict: d

## Just in time?
The prince is about to reach the weapon, in full view of the monster.
> 2 minutes. He picks it up as he steps, before the monsters move and look.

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
`;var vt=`# Survival: mines, kits and hit points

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
> 2 minutes. Row -1 is outside the array. Ask which check must come first: the edge, or the wall?

predict: w

## A mine
Think about the HP, and about what is left in the cell afterwards.
> 2 minutes. After the reveal, step off and back on: a mine works only once.

predict: s

## A kit, when barely hurt
The player has 80 HP.
> 2 minutes. 80 + 35 is not the answer. Ask for the one line of code that sets the ceiling.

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
`;var ke=new Map(Object.entries({frogger:ct,maze:pt,survival:vt}));function Me({onFile:e,onChosen:t}){let[r,n]=Z(re);function i(o,s){confirm(`Delete the draft \u201C${s}\u201D from this browser?`)&&(ye({id:o,text:""}),n(re()))}return a("section",{class:t?"stack lesson-library":"card stack lesson-library",children:[a("h2",{children:"Ready to teach, in 20 minutes"}),[...ke].map(([o,s])=>a("a",{class:"btn",href:`lesson#example=${o}`,onClick:t,children:[a(_e,{game:o})," ",ne(s)]},o)),r.length>0&&a("h2",{children:"Your drafts"}),r.map(({id:o,text:s})=>a("div",{class:"lesson-draft",children:[a("a",{class:"btn",href:xe(o),onClick:t,children:[a(Ce,{name:"edit"})," ",a("bdi",{children:ne(s)})]}),a(U,{icon:"trash",label:`Delete ${ne(s)}`,onClick:()=>i(o,ne(s))})]},o)),a("div",{class:"row",children:[a("label",{class:"btn small",children:[a(Ce,{name:"upload"})," Open a file",a("input",{class:"visually-hidden",type:"file",onChange:({currentTarget:o})=>{let s=o.files?.[0];s&&e(s),o.value=""}})]}),t&&a(U,{look:"small",icon:"plus",onClick:()=>{location.hash="new",t()},children:"New lesson"})]})]})}var E=Uint8Array,W=Uint16Array,$e=Int32Array,be=new E([0,0,0,0,0,0,0,0,1,1,1,1,2,2,2,2,3,3,3,3,4,4,4,4,5,5,5,5,0,0,0,0]),ze=new E([0,0,0,0,1,1,2,2,3,3,4,4,5,5,6,6,7,7,8,8,9,9,10,10,11,11,12,12,13,13,0,0]),Fe=new E([16,17,18,0,8,7,9,6,10,5,11,4,12,3,13,2,14,1,15]),wt=function(e,t){for(var r=new W(31),n=0;n<31;++n)r[n]=t+=1<<e[n-1];for(var i=new $e(r[30]),n=1;n<30;++n)for(var o=r[n];o<r[n+1];++o)i[o]=o-r[n]<<5|n;return{b:r,r:i}},yt=wt(be,2),xt=yt.b,Be=yt.r;xt[28]=258,Be[258]=28;var kt=wt(ze,0),$t=kt.b,mt=kt.r,Ie=new W(32768);for(m=0;m<32768;++m)K=(m&43690)>>1|(m&21845)<<1,K=(K&52428)>>2|(K&13107)<<2,K=(K&61680)>>4|(K&3855)<<4,Ie[m]=((K&65280)>>8|(K&255)<<8)>>1;var K,m,j=(function(e,t,r){for(var n=e.length,i=0,o=new W(t);i<n;++i)e[i]&&++o[e[i]-1];var s=new W(t);for(i=1;i<t;++i)s[i]=s[i-1]+o[i-1]<<1;var p;if(r){p=new W(1<<t);var v=15-t;for(i=0;i<n;++i)if(e[i])for(var w=i<<4|e[i],l=t-e[i],h=s[e[i]-1]++<<l,u=h|(1<<l)-1;h<=u;++h)p[Ie[h]>>v]=w}else for(p=new W(n),i=0;i<n;++i)e[i]&&(p[i]=Ie[s[e[i]-1]++]>>15-e[i]);return p}),ee=new E(288);for(m=0;m<144;++m)ee[m]=8;var m;for(m=144;m<256;++m)ee[m]=9;var m;for(m=256;m<280;++m)ee[m]=7;var m;for(m=280;m<288;++m)ee[m]=8;var m,pe=new E(32);for(m=0;m<32;++m)pe[m]=5;var m,Nt=j(ee,9,0),Gt=j(ee,9,1),Rt=j(pe,5,0),Wt=j(pe,5,1),De=function(e){for(var t=e[0],r=1;r<e.length;++r)e[r]>t&&(t=e[r]);return t},q=function(e,t,r){var n=t/8|0;return(e[n]|e[n+1]<<8)>>(t&7)&r},Ee=function(e,t){var r=t/8|0;return(e[r]|e[r+1]<<8|e[r+2]<<16)>>(t&7)},Ne=function(e){return(e+7)/8|0},bt=function(e,t,r){return(t==null||t<0)&&(t=0),(r==null||r>e.length)&&(r=e.length),new E(e.subarray(t,r))};var Ht=["unexpected EOF","invalid block type","invalid length/literal","invalid distance","stream finished","no stream handler",,"no callback","invalid UTF-8 data","invalid extra field","date not in range 1980-2099","filename too long","stream finishing","invalid zip data","comment too long"],J=function(e,t,r){var n=new Error(t||Ht[e]);if(n.code=e,Error.captureStackTrace&&Error.captureStackTrace(n,J),!r)throw n;return n},Zt=function(e,t,r,n){var i=e.length,o=n?n.length:0,s=i*8,p=!r,v=t.i,w=p||v!=2,l=t.f||0,h=t.p||0,u=t.b||0,A=t.l,y=t.d,k=t.m,x=t.n;if(!i||l&&!A)return p?new E(0):r.subarray(0,t.b||0);p&&(r=new E(i*3));var C=function(le){var he=r.length;if(le>he){var ge=new E(Math.max(he*2,le));ge.set(r),r=ge}};do{if(!A){l=q(e,h,1);var O=q(e,h+1,3);if(h+=3,O)if(O==1)A=Gt,y=Wt,k=9,x=5;else if(O==2){var d=q(e,h,31)+257,z=q(e,h+10,15)+4,c=d+q(e,h+5,31)+1;h+=14;for(var F=new E(c),f=new E(19),T=0;T<z;++T)f[Fe[T]]=q(e,h+T*3,7);h+=z*3;for(var D=De(f),Q=(1<<D)-1,N=j(f,D,1),T=0;T<c;){var B=N[q(e,h,Q)];h+=B&15;var b=B>>4;if(b<16)F[T++]=b;else{var P=0,L=0;for(b==16?(L=3+q(e,h,3),h+=2,P=F[T-1]):b==17?(L=3+q(e,h,7),h+=3):b==18&&(L=11+q(e,h,127),h+=7);L--;)F[T++]=P}}var I=F.subarray(0,d),M=F.subarray(d);k=De(I),x=De(M),A=j(I,k,1),y=j(M,x,1)}else J(1);else{var b=Ne(h)+4,$=e[b-4]|e[b-3]<<8,g=b+$;if(g>i){v&&J(0);break}w&&C(u+$),r.set(e.subarray(b,Math.min(g,b+r.length-u)),u),t.b=u+=$,t.p=h=g*8,t.f=l;continue}if(h>s){v&&J(0);break}}w&&C(u+131072);for(var se=(1<<k)-1,H=(1<<x)-1,Y=h;;Y=h){var P=A[Ee(e,h)&se],G=P>>4;if(h+=P&15,h>s){v&&J(0);break}if(P||J(2),G<256)r[u++]=G;else if(G==256){Y=h,A=null;break}else{var R=G-254;if(G>264){var T=G-257,S=be[T];R=q(e,h,(1<<S)-1)+xt[T],h+=S}var X=y[Ee(e,h)&H],ie=X>>4;X||J(3),h+=X&15;var M=$t[ie];if(ie>3){var S=ze[ie];M+=Ee(e,h)&(1<<S)-1,h+=S}if(h>s){v&&J(0);break}w&&C(u+131072);var oe=u+R;if(u<M){var ve=o-M,me=Math.min(M,oe);for(ve+u<0&&J(3);u<me;++u)r[u]=n[ve+u]}for(;u<oe;++u)r[u]=r[u-M]}}t.l=A,t.p=Y,t.b=u,t.f=l,A&&(l=1,t.m=k,t.d=y,t.n=x)}while(!l&&(w||u<r.length));return u!=r.length&&p?bt(r,0,u):r.subarray(0,u)},V=function(e,t,r){r<<=t&7;var n=t/8|0;e[n]|=r,e[n+1]|=r>>8},ue=function(e,t,r){r<<=t&7;var n=t/8|0;e[n]|=r,e[n+1]|=r>>8,e[n+2]|=r>>16},Oe=function(e,t){for(var r=[],n=0;n<e.length;++n)e[n]&&r.push({s:n,f:e[n]});var i=r.length,o=r.slice();if(i<=1){var s=i&&r[0].s,p=new E(s+1);return p[s]=1,{t:p,l:1}}r.sort(function(d,z){return d.f-z.f}),r.push({s:-1,f:25001});var v=r[0],w=r[1],l=0,h=1,u=2;for(r[0]={s:-1,f:v.f+w.f,l:v,r:w};h!=i-1;)v=r[r[l].f<r[u].f?l++:u++],w=r[l!=h&&r[l].f<r[u].f?l++:u++],r[h++]={s:-1,f:v.f+w.f,l:v,r:w};for(var A=o[0].s,n=1;n<i;++n)o[n].s>A&&(A=o[n].s);var y=new W(A+1),k=Ue(r[h-1],y,0);if(k>t){var n=0,x=0,C=k-t,O=1<<C;for(o.sort(function(z,c){return y[c.s]-y[z.s]||z.f-c.f});n<i;++n){var b=o[n].s;if(y[b]>t)x+=O-(1<<k-y[b]),y[b]=t;else break}for(x>>=C;x>0;){var $=o[n].s;y[$]<t?x-=1<<t-y[$]++-1:++n}for(;n>=0&&x;--n){var g=o[n].s;y[g]==t&&(--y[g],++x)}k=t}return{t:new E(y),l:k}},Ue=function(e,t,r){return e.s==-1?Math.max(Ue(e.l,t,r+1),Ue(e.r,t,r+1)):t[e.s]=r},gt=function(e){for(var t=e.length;t&&!e[--t];);for(var r=new W(++t),n=0,i=e[0],o=1,s=function(v){r[n++]=v},p=1;p<=t;++p)if(e[p]==i&&p!=t)++o;else{if(!i&&o>2){for(;o>138;o-=138)s(32754);o>2&&(s(o>10?o-11<<5|28690:o-3<<5|12305),o=0)}else if(o>3){for(s(i),--o;o>6;o-=6)s(8304);o>2&&(s(o-3<<5|8208),o=0)}for(;o--;)s(i);o=1,i=e[p]}return{c:r.subarray(0,n),n:t}},ce=function(e,t){for(var r=0,n=0;n<t.length;++n)r+=e[n]*t[n];return r},zt=function(e,t,r){var n=r.length,i=Ne(t+2);e[i]=n,e[i+1]=n>>8,e[i+2]=e[i]^255,e[i+3]=e[i+1]^255;for(var o=0;o<n;++o)e[i+o+4]=r[o];return(i+4+n)*8},dt=function(e,t,r,n,i,o,s,p,v,w,l){V(t,l++,r),++i[256];for(var h=Oe(i,15),u=h.t,A=h.l,y=Oe(o,15),k=y.t,x=y.l,C=gt(u),O=C.c,b=C.n,$=gt(k),g=$.c,d=$.n,z=new W(19),c=0;c<O.length;++c)++z[O[c]&31];for(var c=0;c<g.length;++c)++z[g[c]&31];for(var F=Oe(z,7),f=F.t,T=F.l,D=19;D>4&&!f[Fe[D-1]];--D);var Q=w+5<<3,N=ce(i,ee)+ce(o,pe)+s,B=ce(i,u)+ce(o,k)+s+14+3*D+ce(z,f)+2*z[16]+3*z[17]+7*z[18];if(v>=0&&Q<=N&&Q<=B)return zt(t,l,e.subarray(v,v+w));var P,L,I,M;if(V(t,l,1+(B<N)),l+=2,B<N){P=j(u,A,0),L=u,I=j(k,x,0),M=k;var se=j(f,T,0);V(t,l,b-257),V(t,l+5,d-1),V(t,l+10,D-4),l+=14;for(var c=0;c<D;++c)V(t,l+3*c,f[Fe[c]]);l+=3*D;for(var H=[O,g],Y=0;Y<2;++Y)for(var G=H[Y],c=0;c<G.length;++c){var R=G[c]&31;V(t,l,se[R]),l+=f[R],R>15&&(V(t,l,G[c]>>5&127),l+=G[c]>>12)}}else P=Nt,L=ee,I=Rt,M=pe;for(var c=0;c<p;++c){var S=n[c];if(S>255){var R=S>>18&31;ue(t,l,P[R+257]),l+=L[R+257],R>7&&(V(t,l,S>>23&31),l+=be[R]);var X=S&31;ue(t,l,I[X]),l+=M[X],X>3&&(ue(t,l,S>>5&8191),l+=ze[X])}else ue(t,l,P[S]),l+=L[S]}return ue(t,l,P[256]),l+L[256]},qt=new $e([65540,131080,131088,131104,262176,1048704,1048832,2114560,2117632]),Xt=new E(0),jt=function(e,t,r,n,i,o){var s=o.z==null?e.length:o.z,p=new E(n+s+5*(1+Math.ceil(s/7e3))+i),v=p.subarray(n,p.length-i),w=o.l,l=(o.r||0)&7,h=o.w||0;if(t){l&&(v[0]=o.r>>3);for(var u=qt[t-1],A=u>>13,y=u&8191,k=(1<<r)-1,x=o.p||new W(32768),C=o.h||new W(k+1),O=Math.ceil(r/3),b=2*O,$=function(Le){return(e[Le]^e[Le+1]<<O^e[Le+2]<<b)&k},g=new $e(25e3),d=new W(288),z=new W(32),c=0,F=0,f=o.i||0,T=0,D=h;f+2<s;++f){var Q=$(f),N=f&32767,B=C[Q];if(x[N]=B,C[Q]=N,h<=f){var P=s-f;if((c>7e3||T>24576)&&(P>423||!w)){l=dt(e,v,0,g,d,z,F,T,D,f-D,l),T=c=F=0,D=f;for(var L=0;L<286;++L)d[L]=0;for(var L=0;L<30;++L)z[L]=0}var I=2,M=0,se=y,H=N-B&32767;if(P>2&&Q==$(f-H))for(var Y=Math.min(A,P)-1,G=Math.min(32767,f),R=Math.min(258,P);H<=G&&--se&&N!=B;){if(e[f+I]==e[f+I-H]){for(var S=0;S<R&&e[f+S]==e[f+S-H];++S);if(S>I){if(I=S,M=H,S>Y)break;for(var X=Math.min(H,S-2),ie=0,L=0;L<X;++L){var oe=f-H+L&32767,ve=x[oe],me=oe-ve&32767;me>ie&&(ie=me,B=oe)}}}N=B,B=x[N],H+=N-B&32767}if(M){g[T++]=268435456|Be[I]<<18|mt[M];var le=Be[I]&31,he=mt[M]&31;F+=be[le]+ze[he],++d[257+le],++z[he],h=f+I,++c}else g[T++]=e[f],++d[e[f]]}}for(f=Math.max(f,h);f<s;++f)g[T++]=e[f],++d[e[f]];l=dt(e,v,w,g,d,z,F,T,D,f-D,l),w||(o.r=l&7|v[l/8|0]<<3,l-=7,o.h=C,o.p=x,o.i=f)}else{for(var ge=Math.max(s,h+w),f=h;f<ge;f+=65535){var Te=f+65535;Te>=s&&(v[l/8|0]=w,Te=s),l=zt(v,l+1,e.subarray(f,Te))}o.i=s}return bt(p,0,n+Ne(l)+i)};var Yt=function(e,t,r,n,i){if(!i&&(i={l:1},t.dictionary)){var o=t.dictionary.subarray(-32768),s=new E(o.length+e.length);s.set(o),s.set(e,o.length),e=s,i.w=o.length}return jt(e,t.level==null?6:t.level,t.mem==null?i.l?Math.ceil(Math.max(8,Math.min(13,Math.log(e.length)))*1.5):20:12+t.mem,r,n,i)};function Tt(e,t){return Yt(e,t||{},0,0)}function Lt(e,t){return Zt(e,{i:2},t&&t.out,t&&t.dictionary)}var Kt=typeof TextDecoder<"u"&&new TextDecoder,Vt=0;try{Kt.decode(Xt,{stream:!0}),Vt=1}catch{}var Jt=128*1024,Qt="This lesson's link is incomplete or damaged. Copy the whole of it again, or open the lesson's file.";function St(e){let t=Array.from(Tt(new TextEncoder().encode(e),{level:9}),r=>String.fromCharCode(r));return`lesson#z=${btoa(t.join("")).replace(/\+/g,"-").replace(/\//g,"_").replace(/=+$/,"")}.md`}function At(e){try{let t=e.replace(/\..*/s,"").replace(/[^\w-]/g,""),r=Uint8Array.from(atob(t.replace(/-/g,"+").replace(/_/g,"/")),i=>i.charCodeAt(0)),n=new TextDecoder().decode(Lt(r,{out:new Uint8Array(Jt+1)}));if(r.length>0&&!n.includes("\0"))return n}catch{}throw new Error(Qt)}function Ct({text:e,onClose:t}){let r=Ke(),n=r&&r.url+St(e);return _(()=>{n&&Ve(n)},[n]),a(te,{title:"The lesson's link",onClose:t,children:[a("p",{children:"The whole lesson is in this link. Open it for each class that you teach, or send it to a colleague."}),n&&a(Je,{label:"Lesson link",url:n}),a("p",{class:"notice warn",children:"It shows your notes and every answer, so it is not for students. They get the room's link once you start."}),r?.localOnly&&a(Qe,{})]})}var _t={class:"You press Next, and every screen follows.",own:"Each student goes through it alone from one link, and can stop and come back. Their first answer counts."};function Pt({text:e,onClose:t}){let[r,n]=Z("class"),[i,o]=Z({}),s=ft({names:"generated"}),p=we();return a(te,{title:"Start the lesson",onClose:t,children:[a(ot,{legend:"Run it",value:r,choices:[["class","In class"],["own","As homework"]],onChange:n}),a("p",{class:"muted small",children:_t[r]}),a(ht,{value:i,onChange:o}),s.fields,a(fe,{text:p.problem}),a(U,{look:"primary large",icon:"play",onClick:()=>p.run(()=>s.open({lesson:e,pace:r,...i})),children:"Open a fresh room"})]})}function Mt({step:e,number:t,current:r,onLine:n}){let i=Ae(()=>JSON.stringify({...e,line:0}),[e]),o=Ae(()=>a(er,{step:e,number:t}),[i,t]);return a("li",{class:"card step-preview","aria-label":`Step ${t}`,"aria-current":r?"step":void 0,children:[a("div",{class:"step-preview-head",children:[a("span",{class:"step-number",children:t}),a("h2",{dir:"auto",children:nt(e.heading)}),a(U,{look:"ghost small",icon:"edit",label:`Edit step ${t}`,onClick:()=>n(e.line)})]}),o]})}function er({step:e,number:t}){let{state:r,poll:n,activity:i,seconds:o}=e;return a(Ge,{children:[r&&!n&&a("div",{class:"step-preview-board",style:{aspectRatio:`${tt(r)}`},children:a(et,{board:r,label:`The board of step ${t}`})}),a("div",{class:"stack step-preview-words","data-wide":!r||!!n,children:[a(rt,{text:e.text}),i==="steer"&&a("p",{class:"notice info",children:["The class votes on ",o?`each move, for ${ae(o,"second")}`:"one move","."]}),i==="challenge"&&a(tr,{step:e}),a(lt,{text:e.note})]}),r&&n&&a("div",{class:"step-preview-question",children:a(ut,{poll:n,board:r})})]})}function tr({step:{limits:e={},unedited:t}}){let{winnable:r,moves:n=0}=t??{},i=e.edits===0&&(r==="no"||n>(e.moves??n));return a("p",{class:`notice ${i?"bad":"info"}`,children:[a("strong",{children:it(e)})," ",r==="yes"&&`With no edit, the solver wins in ${ae(n,"move")}.`,r==="no"&&"With no edit, it cannot be won."]})}var rr="This browser will not keep your draft, so a reload would lose it. Download it before you leave.";function Dt(){let e=new URLSearchParams(location.hash.slice(1)||location.search.slice(1)),[t,r,n]=[e.get("z"),e.get("example"),e.get("draft")];try{if(t!==null)return{text:At(t)}}catch(s){return{text:"",problem:de(s)}}return r!==null||e.has("new")?{text:ke.get(r??"")??""}:re().find(s=>n===null||s.id===n)??{text:"",problem:n===null?void 0:"That draft is not in this browser. To pass a lesson on, use \u201CCopy link\u201D or \u201CDownload\u201D."}}function Et(){let[e,t]=Z(Dt);_(()=>{let n=()=>t(Dt()),i=()=>t(o=>re().find(({id:s})=>s===o.id&&!o.problem)??o);return addEventListener("hashchange",n),addEventListener("storage",i),()=>{removeEventListener("hashchange",n),removeEventListener("storage",i)}},[]);function r(n,i=st()){let o=ye({id:i,text:n}),s=Re(n.trim()?xe(i):"lesson#new").href;o&&location.href!==s&&history.replaceState(null,"",s),t({id:i,text:n,problem:o?void 0:rr})}return{...e,edit:n=>r(n,e.id),open:n=>r(n,re().find(i=>i.text===n)?.id)}}var nr=300,ir=3e3;function Ot(e){let[t,r]=Z({});return _(()=>{if(!e.trim())return r({});let n=!0,i=setTimeout(o,t.preview?nr:0);async function o(){try{let s=await Ze(e);n&&r({preview:s})}catch(s){if(!n)return;r(p=>({...p,problem:de(s)})),s instanceof We&&s.code==="too_large"||(i=setTimeout(o,ir))}}return()=>{n=!1,clearTimeout(i)}},[e]),t}function En(){let e=Et(),{text:t}=e,{preview:r,problem:n}=Ot(t),{steps:i=[],mistakes:o=[]}=r??{},[s,p]=Z(),v=()=>p(void 0),w=we(),l=Se(null),h=Se(null),[u,A]=Z(0),y=i.filter(({line:g})=>g<=u).length,k=t.trim()?ne(t):"A new lesson",x=!t.trim()&&"Write or open a lesson first.";_(()=>{l.current&&h.current&&h.current.offsetLeft>l.current.offsetLeft+100&&h.current.children[y-1]?.scrollIntoView({block:"nearest"})},[y]);let C=()=>A(l.current?.value.slice(0,l.current.selectionStart).split(`
`).length??0);function O(g){let d=l.current;if(!d)return;let z=d.value.split(`
`),c=z.slice(0,g-1).reduce((F,f)=>F+f.length+1,0);d.blur(),d.setSelectionRange(c,c),d.focus(),d.setSelectionRange(c,c+(z[g-1]?.length??0)),C()}function b(g){v(),w.run(async()=>e.open(await at(g)))}return a(je,{title:k,children:[a("div",{class:"lesson-page",children:[a("div",{class:"lesson-bar",children:[a("h1",{dir:"auto",children:k}),a(U,{icon:"upload",onClick:()=>p("open"),children:"Open"}),a(U,{icon:"download",unavailable:x,onClick:()=>Ye(`${(k.toLowerCase().match(/[\p{L}\p{N}]+/gu)??["lesson"]).join("-")}.md`,t),children:"Download"}),a(U,{icon:"link",unavailable:x,onClick:()=>p("link"),children:"Copy link"}),a(U,{look:"primary",icon:"play",unavailable:x||o.length>0&&`Mend the mistake on line ${o[0]?.line} first.`,onClick:()=>p("start"),children:"Start the lesson"})]}),a("div",{class:"lesson-source",children:[a(fe,{text:w.problem||e.problem}),a("textarea",{ref:l,class:"input mono","aria-label":"Lesson text","aria-invalid":o.length>0,placeholder:`# The lesson's title

## Its first step`,spellcheck:!1,autocapitalize:"off",autocomplete:"off",translate:!1,value:t,onInput:g=>{w.clear(),e.edit(g.currentTarget.value)},onKeyUp:C,onClick:C,onDrop:g=>{let d=g.dataTransfer?.files[0];d&&(g.preventDefault(),b(d))}}),a(fe,{text:n}),a(or,{mistakes:o,onLine:O}),a("div",{class:"lesson-status muted small",children:[a("p",{role:"status",children:[r&&`${ae(i.length,"step")}, ${o.length?ae(o.length,"mistake"):"no mistakes"}. `,e.id&&!e.problem&&!x&&"Saved in this browser."]}),a(U,{look:"ghost small",icon:"help",onClick:()=>p("format"),children:"How to write one"})]})]}),x?a("div",{class:"lesson-steps",children:[a(Me,{onFile:b}),a("section",{class:"card stack",children:[a("h2",{children:"Or write your own"}),a(Pe,{})]})]}):a("ol",{ref:h,class:"lesson-steps plain-list","aria-label":"Preview",children:i.map((g,d)=>a(Mt,{step:g,number:d+1,current:d+1===y,onLine:O},d))})]}),s==="open"&&a(te,{title:"Open a lesson",onClose:v,children:a(Me,{onFile:b,onChosen:v})}),s==="format"&&a(te,{title:"How to write a lesson",onClose:v,children:a(Pe,{})}),s==="link"&&a(Ct,{text:t,onClose:v}),s==="start"&&a(Pt,{text:t,onClose:v}),a(qe,{})]})}function or({mistakes:e,onLine:t}){return e.length===0?null:a("ul",{class:"plain-list lesson-mistakes notice bad","aria-label":"Mistakes",children:e.map(({line:r,column:n,message:i})=>a("li",{children:[a(U,{look:"small",onClick:()=>t(r),children:["Line ",r,n&&`, column ${n}`]}),a("span",{children:i})]},`${r} ${i}`))})}export{En as LessonPage};
