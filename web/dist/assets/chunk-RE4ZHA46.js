import{Q as r,c as m}from"./chunk-JVIW7GW5.js";function e({of:t}){return r(m,{children:t.map((n,o)=>r(m,{children:[o>0&&", ",r("bdi",{children:n})]},o))})}export{e as a};
