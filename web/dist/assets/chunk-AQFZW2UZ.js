import{c as m,za as r}from"./chunk-53VETL6X.js";function e({of:t}){return r(m,{children:t.map((n,o)=>r(m,{children:[o>0&&", ",r("bdi",{children:n})]},o))})}export{e as a};
