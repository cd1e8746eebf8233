import{Ja as r,c as m}from"./chunk-NU4IBXDG.js";function e({of:t}){return r(m,{children:t.map((n,o)=>r(m,{children:[o>0&&", ",r("bdi",{children:n})]},o))})}export{e as a};
